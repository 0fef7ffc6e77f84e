import type { Contact3, Vec3, View } from "sightlane";
import * as THREE from "three";

const calm = new THREE.Color(0xffd866);
const alarmed = new THREE.Color(0xff4034);

/** A guard's body, and its cone on the ground. */
export class Guard extends THREE.Group {
  readonly eye: THREE.Vector3;
  readonly forward = new THREE.Vector3();
  private readonly skin = new THREE.MeshLambertMaterial();
  private readonly cone = new THREE.Mesh(
    new THREE.BufferGeometry(),
    new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.3, depthWrite: false, side: THREE.DoubleSide }),
  );

  constructor(
    x: number,
    z: number,
    private readonly heading: number,
  ) {
    super();
    this.eye = new THREE.Vector3(x, 1.6, z);
    const body = new THREE.Mesh(new THREE.CapsuleGeometry(0.4, 1), this.skin);
    body.position.set(x, 0.9, z);
    this.add(body, this.cone);
  }

  lookAbout(seconds: number): void {
    this.forward.setFromCylindricalCoords(1, this.heading + 0.5 * Math.sin(0.6 * seconds), 0);
  }

  /** The outline is a fan about its first point. */
  show(outline: View<Vec3>, contact: Contact3 | undefined): void {
    const points = Array.from(outline, ({ x, z }) => new THREE.Vector3(x, 0.03, z));
    const triangles = points.slice(2).flatMap((point, i) => [points[0], points[i + 1], point]);
    this.cone.geometry.dispose();
    this.cone.geometry = new THREE.BufferGeometry().setFromPoints(triangles);
    this.cone.material.color = this.skin.color.lerpColors(calm, alarmed, contact?.awareness ?? 0);
  }
}
