@tool
extends RefCounted
# Triangles for the shapes that the library has no form for: three corners each, in the shape's own
# space.

## Half the side of the square that stands for an endless boundary.
const BOUNDARY_REACH := 1e4
## A height that is NaN, or this large, is a hole.
const HOLE := 1e30
const CYLINDER_SIDES := 64


static func of_shape(shape: Shape3D) -> PackedVector3Array:
	if shape is ConcavePolygonShape3D:
		return (shape as ConcavePolygonShape3D).get_faces()
	if shape is ConvexPolygonShape3D:
		return of_hull((shape as ConvexPolygonShape3D).points)
	if shape is HeightMapShape3D:
		return _of_height_map(shape as HeightMapShape3D)
	if shape is WorldBoundaryShape3D:
		return _of_plane((shape as WorldBoundaryShape3D).plane)
	if shape is SeparationRayShape3D:
		return PackedVector3Array()
	return _like(shape).get_faces()


static func of_grid_map(map: GridMap) -> PackedVector3Array:
	var all := PackedVector3Array()
	var by_shape: Dictionary[Shape3D, PackedVector3Array] = {}
	for cell in map.get_used_cells():
		var item := map.get_cell_item(cell)
		if map.mesh_library == null or not map.mesh_library.get_item_list().has(item):
			continue
		var turn := map.get_cell_item_basis(cell).scaled(Vector3.ONE * map.cell_scale)
		var shapes := map.mesh_library.get_item_shapes(item)
		for i in range(0, shapes.size(), 2):
			var shape: Shape3D = shapes[i]
			var in_cell: Transform3D = shapes[i + 1]
			if not by_shape.has(shape):
				by_shape[shape] = of_shape(shape)
			all.append_array(Transform3D(turn, map.map_to_local(cell)) * in_cell * by_shape[shape])
	return all


## The convex hull, a point at a time: each replaces the faces that it is outside of with a fan to
## their rim. It starts from both sides of one triangle.
static func of_hull(points: PackedVector3Array) -> PackedVector3Array:
	if points.size() < 3:
		return PackedVector3Array()
	var a := _farthest(points, func(p: Vector3) -> float: return p.distance_to(points[0]))
	var b := _farthest(points, func(p: Vector3) -> float: return p.distance_to(points[a]))
	var along := points[b] - points[a]
	var c := _farthest(
		points, func(p: Vector3) -> float: return along.cross(p - points[a]).length()
	)
	var base := Plane(points[a], points[b], points[c])
	var d := _farthest(points, func(p: Vector3) -> float: return absf(base.distance_to(p)))
	var slack := along.length() * 1e-5
	if absf(base.distance_to(points[d])) <= slack:
		return _of_flat_hull(points, a)
	var faces: Array[Vector3i] = [Vector3i(a, b, c), Vector3i(a, c, b)]
	for i: int in [d] + range(points.size()):
		var kept: Array[Vector3i] = []
		var rim: Dictionary[Vector2i, bool] = {}
		for face in faces:
			var plane := Plane(points[face.x], points[face.y], points[face.z])
			if plane.distance_to(points[i]) <= slack:
				kept.append(face)
				continue
			for k in 3:
				if not rim.erase(Vector2i(face[(k + 1) % 3], face[k])):
					rim[Vector2i(face[k], face[(k + 1) % 3])] = true
		for edge in rim:
			kept.append(Vector3i(edge.x, edge.y, i))
		faces = kept
	var corners := PackedVector3Array()
	for face in faces:
		corners.append_array([points[face.x], points[face.y], points[face.z]])
	return corners


## Every triangle at one corner of the hull, which between them cover it.
static func _of_flat_hull(points: PackedVector3Array, corner: int) -> PackedVector3Array:
	var corners := PackedVector3Array()
	for i in points.size():
		for j in i:
			corners.append_array([points[corner], points[i], points[j]])
	return corners


static func _farthest(points: PackedVector3Array, distance: Callable) -> int:
	var distances: Array = Array(points).map(distance)
	return distances.find(distances.max())


## Each cell is split as Godot's physics does.
static func _of_height_map(map: HeightMapShape3D) -> PackedVector3Array:
	var heights := map.map_data
	var first := -Vector3(map.map_width - 1, 0, map.map_depth - 1) / 2
	var corners := PackedVector3Array()
	for z in map.map_depth - 1:
		for x in map.map_width - 1:
			for half in 2:
				var triangle := PackedVector3Array()
				for step: Vector2i in [Vector2i(half, half), Vector2i.RIGHT, Vector2i.DOWN]:
					var at := Vector2i(x, z) + step
					var height := heights[at.y * map.map_width + at.x]
					if absf(height) < HOLE:
						triangle.append(first + Vector3(at.x, height, at.y))
				if triangle.size() == 3:
					corners.append_array(triangle)
	return corners


static func _of_plane(plane: Plane) -> PackedVector3Array:
	var sheet := PlaneMesh.new()
	sheet.size = Vector2.ONE * 2 * BOUNDARY_REACH
	var turn := Basis(Quaternion(Vector3.UP, plane.normal.normalized()))
	return Transform3D(turn, plane.get_center()) * sheet.get_faces()


## A mesh for a cylinder, or for a box, sphere or capsule in a grid map.
static func _like(shape: Shape3D) -> Mesh:
	if shape is BoxShape3D:
		var box := BoxMesh.new()
		box.size = (shape as BoxShape3D).size
		return box
	var radius: float = shape.get(&"radius")
	var height: float = 2 * radius if shape is SphereShape3D else shape.get(&"height")
	if shape is CylinderShape3D:
		var cylinder := CylinderMesh.new()
		cylinder.top_radius = radius
		cylinder.bottom_radius = radius
		cylinder.height = height
		cylinder.radial_segments = CYLINDER_SIDES
		cylinder.rings = 0
		return cylinder
	var capsule := CapsuleMesh.new()
	capsule.radius = radius
	capsule.height = height
	capsule.radial_segments = 16
	return capsule
