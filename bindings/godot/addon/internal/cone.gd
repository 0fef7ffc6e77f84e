@tool
extends RefCounted
# Draws an outline, which is a fan of points in global coordinates.

## An endless cone is drawn this long.
const LONGEST := 1e5


static func draw_2d(node: Node2D, fan: PackedVector2Array, color: Color) -> void:
	if fan.size() < 3 or node.global_transform.determinant() == 0.0:
		return
	var points := node.global_transform.affine_inverse() * fan
	RenderingServer.canvas_item_add_triangle_array(
		node.get_canvas_item(), _triangles(fan.size()), points, PackedColorArray([color])
	)


static func make_3d() -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	var cone := MeshInstance3D.new()
	cone.mesh = ArrayMesh.new()
	cone.material_override = material
	cone.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	cone.top_level = true
	return cone


static func draw_3d(cone: MeshInstance3D, fan: PackedVector3Array, color: Color, up: float) -> void:
	var mesh := cone.mesh as ArrayMesh
	mesh.clear_surfaces()
	if fan.size() < 3:
		return
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = fan
	arrays[Mesh.ARRAY_INDEX] = _triangles(fan.size())
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	cone.global_transform = Transform3D(Basis.IDENTITY, Vector3.UP * up)
	(cone.material_override as StandardMaterial3D).albedo_color = color


static func _triangles(points: int) -> PackedInt32Array:
	var indices := PackedInt32Array()
	for i in range(1, points - 1):
		indices.append_array([0, i, i + 1])
	return indices
