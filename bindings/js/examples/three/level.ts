import * as THREE from "three";

const stone = new THREE.MeshLambertMaterial({ color: 0x8590a8 });
const cube = new THREE.BoxGeometry().translate(0, 0.5, 0);

function block(x: number, z: number, width: number, height: number, depth: number): THREE.Mesh {
  const mesh = new THREE.Mesh(cube, stone);
  mesh.position.set(x, 0, z);
  mesh.scale.set(width, height, depth);
  return mesh;
}

/** Three walls and a roof. */
function hut(x: number, z: number, radians: number, scale: number): THREE.Group {
  const roof = new THREE.Mesh(new THREE.ConeGeometry(2.6, 1.2, 4), new THREE.MeshLambertMaterial({ color: 0x9c5546 }));
  roof.position.y = 3;
  roof.rotation.y = Math.PI / 4;
  const group = new THREE.Group();
  group.add(block(0, -1.5, 3, 2.4, 0.3), block(-1.5, 0, 0.3, 2.4, 3), block(1.5, 0, 0.3, 2.4, 3), roof);
  group.position.set(x, 0, z);
  group.rotation.y = radians;
  group.scale.setScalar(scale);
  return group;
}

function colonnade(count: number): THREE.InstancedMesh {
  const pillar = new THREE.CylinderGeometry(0.4, 0.5, 3, 10).translate(0, 1.5, 0);
  const pillars = new THREE.InstancedMesh(pillar, stone, count);
  for (let i = 0; i < count; ++i) pillars.setMatrixAt(i, new THREE.Matrix4().makeTranslation(2 * i, 0, 0));
  pillars.position.set(4, 0, 6);
  pillars.rotation.y = 0.7;
  return pillars;
}

/** All that stands still. A loaded glTF scene would do as well. */
export function makeLevel(): THREE.Group {
  const village = new THREE.Group().add(hut(-3, 0, 0.3, 1), hut(3, -1, -0.4, 1.3));
  village.position.set(-6, 0, -5);
  village.rotation.y = 0.25;
  const fence = [-1, 1].flatMap((side) => [block(0, 10 * side, 28, 1.7, 0.3), block(14 * side, 0, 0.3, 1.7, 20)]);
  return new THREE.Group().add(village, colonnade(6), block(-6, 4, 5, 2.2, 0.5), ...fence);
}
