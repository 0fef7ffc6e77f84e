@tool
extends RefCounted
# The bytes of a saved world: the tag "SLG1", the MD5 of the rest, and then a Dictionary as
# var_to_bytes writes it. That holds the clock, the next id, each node's id, and the library's own
# saved tracker.

const TAG := "SLG1"
const START := 20


static func pack(
	seconds: float, next_id: int, ids: Dictionary, tracker: PackedByteArray
) -> PackedByteArray:
	var rest := var_to_bytes(
		{"seconds": seconds, "next_id": next_id, "ids": ids, "tracker": tracker}
	)
	return TAG.to_ascii_buffer() + _digest(rest) + rest


## Prints an error and gives nothing for any other bytes.
static func unpack(bytes: PackedByteArray) -> Dictionary:
	if bytes.size() <= START or bytes.slice(0, 4) != TAG.to_ascii_buffer():
		push_error("Sightlane: these bytes are not from save_state, or are of a newer release.")
		return {}
	var rest := bytes.slice(START)
	if bytes.slice(4, START) != _digest(rest):
		push_error("Sightlane: the saved state is damaged or cut short.")
		return {}
	return bytes_to_var(rest)


static func _digest(bytes: PackedByteArray) -> PackedByteArray:
	var md5 := HashingContext.new()
	md5.start(HashingContext.HASH_MD5)
	md5.update(bytes)
	return md5.finish()
