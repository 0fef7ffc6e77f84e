import { init, lineOfSight3, Shape3, ShapeOccluder3, Tracker3, ViewOutline3, wallsFromThree } from "sightlane";
import * as THREE from "three";
import { Guard } from "./guard";
import { makeLevel } from "./level";

await init();

const paint = (color: number) => new THREE.MeshLambertMaterial({ color });
const wagonSize = new THREE.Vector3(4, 2.4, 1.6);
export const level = makeLevel();
export const wagon = new THREE.Mesh(new THREE.BoxGeometry(...wagonSize), paint(0xb0733a));
const ground = new THREE.Mesh(new THREE.PlaneGeometry(28, 20).rotateX(-Math.PI / 2), paint(0x2c3442));
const player = new THREE.Mesh(new THREE.CapsuleGeometry(0.4, 1), paint(0x6fd3ff));
const guards = [new Guard(-4, -1, 0), new Guard(9, -6, -0.7)];
const sun = new THREE.DirectionalLight(0xffffff, 2);
const scene = new THREE.Scene().add(level, wagon, ground, player, ...guards, sun, new THREE.AmbientLight());
player.position.set(-6.5, 0.9, 6);
sun.position.set(-1, 3, 2);

// What stands still is read once. What moves is a shape, which is placed again in each frame.
const moving = new ShapeOccluder3();
export const occluders = [wallsFromThree(level), moving];
const tracker = new Tracker3();
const outline = new ViewOutline3();
const cone = { fovDegrees: 80, range: 13 };
const guardIds = guards.map((guard) => guard.id);

function driveWagon(seconds: number): void {
  const angle = 0.3 * seconds;
  wagon.position.set(3 + 3 * Math.sin(angle), 1.2, -1.5 + 3 * Math.cos(angle));
  wagon.rotation.y = angle;
  moving.set(Shape3.box(wagonSize), { position: [wagon.position], rotation: [wagon.quaternion] });
}

const keys = new Set<string>();
addEventListener("keydown", (event) => keys.add(event.key));
addEventListener("keyup", (event) => keys.delete(event.key));
addEventListener("blur", () => keys.clear());

function walk(step: number): void {
  const axis = (less: string, more: string) => +keys.has(more) - +keys.has(less);
  const way = new THREE.Vector3(axis("ArrowLeft", "ArrowRight"), 0, axis("ArrowUp", "ArrowDown")).normalize();
  const ahead = player.position.clone().addScaledVector(way, 0.4 + 4 * step);
  const [isClear] = lineOfSight3([player.position], [ahead], occluders);
  if (isClear) player.position.addScaledVector(way, 4 * step);
}

/** Returns what to tell the player. */
function watch(seconds: number): string {
  for (const guard of guards) guard.lookAbout(seconds);
  const eye = guards.map((guard) => guard.eye);
  const forward = guards.map((guard) => guard.forward);
  tracker.update(
    { eye, forward, cone, occluders },
    { position: [player.position], radius: 0.4 },
    { seconds, observerIds: guardIds, targetIds: [player.id] },
    { fillPerSecond: 2 },
  );
  outline.update(eye, forward, cone, occluders);

  const contacts = guardIds.map((id) => tracker.contact(id, player.id));
  guards.forEach((guard, i) => guard.show(outline.pointsOf(i), contacts[i]));
  if (contacts.some((contact) => contact?.alert)) return "The alarm is raised!";
  return contacts.some((contact) => contact?.seen) ? "A guard has noticed you!" : "Nobody sees you.";
}

const camera = new THREE.PerspectiveCamera(40, 800 / 500);
camera.position.set(0, 25, 21);
camera.lookAt(0, 0, 1);
const renderer = new THREE.WebGLRenderer();
renderer.setSize(800, 500, false);
document.getElementById("game")!.append(renderer.domElement);

const status = document.getElementById("status")!;
const timer = new THREE.Timer();
let seconds = 0;
renderer.setAnimationLoop(() => {
  const step = Math.min(timer.update().getDelta(), 0.1);
  seconds += step;
  driveWagon(seconds);
  walk(step);
  const message = watch(seconds);
  if (status.textContent !== message) status.textContent = message;
  renderer.render(scene, camera);
});
