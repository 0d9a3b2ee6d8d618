## Reads a .grout map in Godot 4.3 or later. Copy this file into your project. MIT licence.
##
##   var map := Grout.read("res://cave.grout")
##   add_child(map.to_node())
##
## Add *.grout to the export preset's filter for non-resource files.
class_name Grout
extends RefCounted

const INDEX := 0x7ffff
enum { ORTHOGONAL, ISOMETRIC, STAGGERED, HEXAGONAL }
enum { POINT, RECTANGLE, ELLIPSE, POLYGON, POLYLINE, TILE }
## Godot's transform flags, shifted right by 12, for each value of a word's bits 28-30.
const TRANSFORMS: Array[int] = [0, 1, 2, 3, 5, 7, 4, 6]

var name: String
var size: Vector2i
var tile_size: Vector2i
var orientation: int
var mask: int
var stagger_y: bool
var stagger_odd: bool
var hex_side_length: int
## Each named user bit, as a value to AND with a word.
var bits := {}
var properties := {}
var tilesets: Array[Dictionary] = []
## Bottom first, as are the tilemaps and the objects.
var layers: Array[Dictionary] = []
var tilemaps: Array[Dictionary] = []
## For each layer with solid cells, a grid in which they are 1.
var solids: Array[Dictionary] = []
var objects: Array[Dictionary] = []
## PNG files.
var images: Array[PackedByteArray] = []

var _in := StreamPeerBuffer.new()


## Null, with an error logged, if the file cannot be read.
static func read(path: String) -> Grout:
	return from_bytes(FileAccess.get_file_as_bytes(path))


static func from_bytes(bytes: PackedByteArray) -> Grout:
	if bytes.size() < 20 or bytes.slice(0, 8).hex_encode() != "47524f55540d0a1a":
		push_error("This is not a .grout file.")
		return null
	if bytes.decode_u32(8) != 1 or bytes.decode_u32(12) != bytes.size():
		push_error("This .grout file is cut short, or needs a newer loader.")
		return null
	var map := Grout.new()
	map._in.data_array = bytes
	var at := 20
	while at < bytes.size():
		map._in.seek(at + 8)
		map._read_section(bytes.slice(at, at + 4).get_string_from_ascii())
		at += 8 + bytes.decode_u32(at + 4)
	map._in.clear()
	return map


## The whole word in a cell of a tilemap or of a grid of solids; 0 outside.
static func word_at(grid: Dictionary, cell: Vector2i) -> int:
	if not Rect2i(Vector2i.ZERO, grid.cells).has_point(cell):
		return 0
	return grid.words[cell.y * grid.cells.x + cell.x] & 0xffffffff


## A TileMapLayer for each tilemap, with collision, and a Marker2D for each object.
func to_node() -> Node2D:
	var root := Node2D.new()
	for number in layers.size():
		var layer := layers[number]
		var node := Node2D.new()
		node.name = layer.name if layer.name else "Layer"
		node.visible = layer.visible
		node.modulate.a = layer.opacity
		root.add_child(node, true)
		if layer.image >= 0:
			var sprite := Sprite2D.new()
			sprite.texture = _texture(layer.image)
			sprite.centered = false
			sprite.position = layer.position
			node.add_child(sprite)
		for tilemap in tilemaps:
			if tilemap.layer == number and tilemap.tileset >= 0 and tilesets[tilemap.tileset].image >= 0:
				node.add_child(_tile_map_layer(tilemap))
		for object in objects:
			if object.layer == number:
				node.add_child(_marker(object), true)
	return root


func _marker(object: Dictionary) -> Marker2D:
	var marker := Marker2D.new()
	marker.name = object.name if object.name else "Object%d" % object.number
	marker.position = object.position
	marker.rotation_degrees = object.outline.rotation
	marker.set_meta("type", object.type)
	marker.set_meta("properties", object.properties)
	return marker


func _texture(image: int) -> ImageTexture:
	var decoded := Image.new()
	decoded.load_png_from_buffer(images[image])
	return ImageTexture.create_from_image(decoded)


func _tile_map_layer(tilemap: Dictionary) -> TileMapLayer:
	var tileset := tilesets[tilemap.tileset]
	var atlas := TileSetAtlasSource.new()
	atlas.texture = _texture(tileset.image)
	atlas.texture_region_size = tileset.tile_size
	var node := TileMapLayer.new()
	node.tile_set = _tile_set(tilemap.cell_size)
	node.tile_set.add_source(atlas, 0)
	node.position = tilemap.position
	if orientation == ISOMETRIC:
		node.position.x -= tilemap.cell_size.x / 2.0
		node.y_sort_enabled = true
	var width: int = tilemap.cells.x
	for cell in tilemap.words.size():
		var word: int = tilemap.words[cell] & tilemap.mask
		var number := word & INDEX
		if number == 0 or number >= tileset.count:
			continue
		var place := Vector2i(number % tileset.columns, number / tileset.columns)
		if not atlas.has_tile(place):
			atlas.create_tile(place)
			_describe_tile(atlas.get_tile_data(place, 0), tileset, number, tilemap.cell_size)
		node.set_cell(Vector2i(cell % width, cell / width), 0, place, TRANSFORMS[word >> 28 & 7] << 12)
	return node


func _tile_set(cell_size: Vector2i) -> TileSet:
	var tile_set := TileSet.new()
	tile_set.tile_size = cell_size
	tile_set.add_physics_layer()
	if orientation == ISOMETRIC:
		tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
		tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	elif orientation != ORTHOGONAL:
		tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON if orientation == HEXAGONAL else TileSet.TILE_SHAPE_ISOMETRIC
		tile_set.tile_layout = TileSet.TILE_LAYOUT_STACKED if stagger_odd else TileSet.TILE_LAYOUT_STACKED_OFFSET
		tile_set.tile_offset_axis = TileSet.TILE_OFFSET_AXIS_HORIZONTAL if stagger_y else TileSet.TILE_OFFSET_AXIS_VERTICAL
	return tile_set


func _describe_tile(data: TileData, tileset: Dictionary, number: int, cell_size: Vector2i) -> void:
	# Godot centres a tile on its cell, and Grout stands it on the cell's bottom-left corner.
	var half := Vector2(cell_size) / 2
	var top_left: Vector2 = Vector2(-half.x, half.y - tileset.tile_size.y) + tileset.offset
	data.texture_origin = Vector2i(-top_left - Vector2(tileset.tile_size) / 2)
	var tile: Dictionary = tileset.tiles.get(number, {"solid": false, "collision": []})
	var polygons: Array[PackedVector2Array] = []
	for outline in tile.collision:
		polygons.append(Transform2D(deg_to_rad(outline.rotation), top_left + outline.position) * _polygon(outline))
	if tile.solid and polygons.is_empty():
		var diamond := [Vector2(0, -half.y), Vector2(half.x, 0), Vector2(0, half.y), Vector2(-half.x, 0)]
		var box := [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]
		polygons.append(PackedVector2Array(diamond if orientation in [ISOMETRIC, STAGGERED] else box))
	for polygon in polygons:
		if polygon.size() >= 3:
			data.add_collision_polygon(0)
			data.set_collision_polygon_points(0, data.get_collision_polygons_count(0) - 1, polygon)


func _polygon(outline: Dictionary) -> PackedVector2Array:
	var box: Vector2 = outline.extent
	if outline.shape == RECTANGLE:
		return PackedVector2Array([Vector2.ZERO, Vector2(box.x, 0), box, Vector2(0, box.y)])
	var points: PackedVector2Array = outline.points.duplicate()
	if outline.shape == ELLIPSE:
		for step in 16:
			points.append((Vector2.ONE + Vector2.from_angle(step * TAU / 16)) * box / 2)
	return points


func _read_section(tag: String) -> void:
	match tag:
		"INFO": _read_info()
		"TSET": tilesets.append(_read_tileset())
		"LAYR": layers.append(_read_layer())
		"TMAP": tilemaps.append(_read_grid())
		"SOLD": solids.append(_read_grid())
		"OBJT": objects.append(_read_object())
		"IMAG": images.append(_blob())


func _blob() -> PackedByteArray:
	var length := _in.get_u32()
	var padded: PackedByteArray = _in.get_data((length & ~3) + 4)[1]
	return padded.slice(0, length)


func _text() -> String:
	return _blob().get_string_from_utf8()


func _ints() -> Vector2i:
	var x := _in.get_32()
	return Vector2i(x, _in.get_32())


func _floats() -> Vector2:
	var x := _in.get_float()
	return Vector2(x, _in.get_float())


func _read_properties() -> Dictionary:
	var result := {}
	for i in _in.get_u32():
		var key := _text()
		var type := _in.get_u32()
		var value := _text()
		result[key] = value if type in [0, 3, 4] else JSON.parse_string(value)
	return result


func _read_outline() -> Dictionary:
	var outline := {}
	outline.shape = _in.get_u32()
	outline.position = _floats()
	outline.extent = _floats()
	outline.rotation = _in.get_float()
	var points := PackedVector2Array()
	for i in _in.get_u32():
		points.append(_floats())
	outline.points = points
	return outline


func _read_info() -> void:
	name = _text()
	size = _ints()
	tile_size = _ints()
	orientation = _in.get_u32()
	mask = _in.get_u32()
	stagger_y = _in.get_u32() == 1
	stagger_odd = _in.get_u32() == 1
	hex_side_length = _in.get_u32()
	for i in _in.get_u32():
		var bit := _in.get_u32()
		bits[_text()] = 1 << bit
	properties = _read_properties()


func _read_tileset() -> Dictionary:
	var tileset := {"tiles": {}}
	tileset.name = _text()
	tileset.image = _in.get_32()
	tileset.tile_size = _ints()
	tileset.columns = _in.get_u32()
	tileset.count = _in.get_u32()
	tileset.offset = _floats()
	for i in _in.get_u32():
		var tile := {"animation": [], "collision": []}
		tile.number = _in.get_u32()
		tile.solid = _in.get_u32() == 1
		tile.type = _text()
		for j in _in.get_u32():
			var frame := _ints()
			tile.animation.append({"number": frame.x, "milliseconds": frame.y})
		for j in _in.get_u32():
			tile.collision.append(_read_outline())
		tile.properties = _read_properties()
		tileset.tiles[tile.number] = tile
	tileset.properties = _read_properties()
	return tileset


func _read_layer() -> Dictionary:
	var layer := {}
	layer.name = _text()
	layer.kind = _in.get_u32()
	layer.visible = _in.get_u32() == 1
	layer.image = _in.get_32()
	layer.opacity = _in.get_float()
	layer.position = _floats()
	layer.properties = _read_properties()
	return layer


func _read_grid() -> Dictionary:
	var grid := {}
	grid.name = _text()
	grid.layer = _in.get_u32()
	grid.tileset = _in.get_32()
	grid.cells = _ints()
	grid.cell_size = _ints()
	grid.mask = _in.get_u32()
	grid.position = _floats()
	var words := PackedInt32Array()
	while words.size() < grid.cells.x * grid.cells.y and _in.get_available_bytes() > 0:
		var count := _in.get_32()
		var repeated := _in.get_32() if count < 0 else 0
		for i in absi(count):
			words.append(repeated if count < 0 else _in.get_32())
	grid.words = words
	return grid


func _read_object() -> Dictionary:
	var object := {}
	object.name = _text()
	object.type = _text()
	object.layer = _in.get_u32()
	object.number = _in.get_u32()
	object.visible = _in.get_u32() == 1
	object.tileset = _in.get_32()
	object.word = _in.get_u32()
	object.position = _floats()
	object.outline = _read_outline()
	object.properties = _read_properties()
	return object
