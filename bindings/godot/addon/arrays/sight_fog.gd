@tool
class_name SightFog
extends RefCounted
## Fog of war: which tiles any of many viewers sees.
##
## Keep one between frames. Only the tiles of its walls cast shadows: those of
## [method SightWalls.set_tiles], or a world's first [TileMapLayer] that has whole solid tiles.
## [codeblock]
## fog.update(world.walls, unit_positions, 200.0)
## sprite.texture = ImageTexture.create_from_image(fog.get_image())
## [/codeblock]

var _core := SightlaneCore.new()
var _layout := PackedFloat32Array([0, 0, 0, 0, 0])  # Width, height, cell size and origin.
var _pixels := PackedByteArray()


## Replaces the result, and returns whether it succeeded. Each [Variant] is one value for all
## viewers, or a packed array with one for each. By default they see all round.
func update(
	walls: SightWalls2D,
	eye: Variant,
	sight_range: Variant,
	forward: Variant = Vector2.RIGHT,
	fov_degrees: Variant = 360.0
) -> bool:
	var tiles := walls._core if walls else null
	return _core._light_fog(2, tiles, eye, forward, fov_degrees, sight_range, 0.0, _layout, _pixels)


## A pixel for each tile: white where it is visible, and otherwise black. It is [code]null[/code]
## before the first update.
func get_image() -> Image:
	if _pixels.is_empty():
		return null
	return Image.create_from_data(int(_layout[0]), int(_layout[1]), false, Image.FORMAT_L8, _pixels)


## The part of the world that the image covers.
func get_rect() -> Rect2:
	return Rect2(_layout[3], _layout[4], _layout[0] * _layout[2], _layout[1] * _layout[2])


## A 1 for each position that stands on a visible tile, and otherwise a 0. Give a building or a
## large unit its [param radius].
func visible_at(position: Variant, radius: Variant = 0.0) -> PackedByteArray:
	var visible := PackedByteArray()
	_core._visible_at(2, position, radius, visible)
	return visible
