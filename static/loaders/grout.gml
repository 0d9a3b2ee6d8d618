// Loads a .grout map into the current room. Paste this into a script. MIT licence.
//
//   level = grout_load("cave.grout");
//
// Add the file under Included Files. For each tileset, make a tile set asset of the same name from
// the sheet exported with the map, or pass your own: grout_load("cave.grout", { Rock: ts_rock }).
// An object becomes an instance of the object asset that its type names, with its properties as
// variables.
//
// Returns { name, width, height, tile_width, tile_height, mask, bits, properties, tilesets, layers,
// tilemaps, solids, objects }. A tilemap's `element` is what tilemap_get and tilemap_set take.
function grout_load(_file, _assets = {}, _bottom_depth = 1000) {
    var _b = buffer_load(_file);
    if (!buffer_exists(_b)) throw "Cannot open " + _file;
    var _size = buffer_get_size(_b);
    var _problem = "";
    if (_size < 20 || grout_uint(_b) != $554F5247 || grout_uint(_b) != $1A0A0D54) _problem = " is not a .grout file";
    else if (grout_uint(_b) != 1) _problem = " needs a newer loader";
    else if (grout_uint(_b) != _size) _problem = " is damaged";
    if (_problem != "") {
        buffer_delete(_b);
        throw _file + _problem;
    }

    var _map = { tilesets: [], layers: [], tilemaps: [], solids: [], objects: [] };
    var _depth = _bottom_depth;
    for (var _next = 20; _next < _size;) {
        buffer_seek(_b, buffer_seek_start, _next);
        var _tag = "";
        repeat (4) _tag += chr(buffer_read(_b, buffer_u8));
        _next += 8 + grout_uint(_b);
        switch (_tag) {
            case "INFO": grout_read_info(_b, _map); break;
            case "TSET": array_push(_map.tilesets, grout_read_tileset(_b, _assets)); break;
            case "LAYR": array_push(_map.layers, grout_read_layer(_b)); break;
            case "SOLD": array_push(_map.solids, grout_read_grid(_b)); break;
            case "TMAP":
                var _grid = grout_read_grid(_b);
                grout_make_tilemap(_map, _grid, _depth--);
                array_push(_map.tilemaps, _grid);
                break;
            case "OBJT":
                var _object = grout_read_object(_b);
                var _layer = _map.layers[_object.layer_number];
                if (_layer.room_layer == undefined) {
                    _layer.room_layer = layer_create(_depth--);
                    layer_set_visible(_layer.room_layer, _layer.is_visible);
                }
                array_push(_map.objects, _object);
                break;
        }
    }
    buffer_delete(_b);

    // Instances come last, so that their Create events find every tilemap.
    for (var _i = 0; _i < array_length(_map.objects); _i++) grout_make_instance(_map, _map.objects[_i]);
    return _map;
}

/// Whether a pixel of an orthogonal map lies in a solid cell.
function grout_solid_at(_map, _x, _y) {
    for (var _i = 0; _i < array_length(_map.solids); _i++) {
        if (grout_word_at(_map.solids[_i], _x, _y) != 0) return true;
    }
    return false;
}

/// The whole word under a pixel of an orthogonal map, user bits included; 0 outside.
function grout_word_at(_grid, _x, _y) {
    var _column = floor((_x - _grid.x) / _grid.cell_width);
    var _row = floor((_y - _grid.y) / _grid.cell_height);
    if (_column < 0 || _row < 0 || _column >= _grid.width || _row >= _grid.height) return 0;
    return _grid.words[_row * _grid.width + _column];
}

function grout_make_tilemap(_map, _grid, _depth) {
    _grid.element = undefined;
    if (_grid.tileset < 0) return;
    var _tileset = _map.tilesets[_grid.tileset];
    if (_tileset.asset == undefined) throw "Make a tile set asset named " + _tileset.asset_name;
    if (_tileset.tile_width != _grid.cell_width || _tileset.tile_height != _grid.cell_height) {
        throw "GameMaker needs the tiles of " + _tileset.name + " to be as large as the cells of " + _grid.name;
    }
    var _layer = layer_create(_depth);
    layer_set_visible(_layer, _map.layers[_grid.layer_number].is_visible);
    var _x = _grid.x + _tileset.offset_x;
    var _y = _grid.y + _tileset.offset_y;
    _grid.element = layer_tilemap_create(_layer, _x, _y, _tileset.asset, _grid.width, _grid.height);
    // This mask has the map's own ANDed in, so the game's global mask is left alone.
    tilemap_set_mask(_grid.element, _grid.mask);
    for (var _i = 0; _i < _grid.width * _grid.height; _i++) {
        var _word = _grid.words[_i];
        if (_word != 0) tilemap_set(_grid.element, _word, _i mod _grid.width, _i div _grid.width);
    }
}

function grout_make_instance(_map, _object) {
    _object.instance = noone;
    var _name = grout_asset_name(_object.type);
    if (asset_get_type(_name) != asset_object) return;
    var _layer = _map.layers[_object.layer_number].room_layer;
    var _variables = { grout_object: _object };
    if (_object.outline.rotation != 0) _variables.image_angle = -_object.outline.rotation;
    var _names = variable_struct_get_names(_object.properties);
    for (var _i = 0; _i < array_length(_names); _i++) {
        if (grout_is_reserved(_names[_i])) continue;
        _variables[$ _names[_i]] = _object.properties[$ _names[_i]];
    }
    _object.instance = instance_create_layer(_object.screen_x, _object.screen_y, _layer, asset_get_index(_name), _variables);
}

/// Built-in variables that are read-only or would move the instance. Properties with these names
/// are only in its grout_object.properties.
function grout_is_reserved(_name) {
    var _reserved = " id object_index x y depth layer image_number sprite_width sprite_height sprite_xoffset sprite_yoffset bbox_left bbox_top bbox_right bbox_bottom ";
    return string_pos(" " + _name + " ", _reserved) > 0;
}

/// Asset names hold only letters, digits and underscores: "Stone wall" becomes "Stone_wall".
function grout_asset_name(_name) {
    var _result = string_digits(string_char_at(_name, 1)) == "" ? "" : "_";
    for (var _i = 1; _i <= string_length(_name); _i++) {
        var _character = string_char_at(_name, _i);
        _result += string_lettersdigits(_character) == "" ? "_" : _character;
    }
    return _result;
}

// Each value is read in a statement of its own, as GML leaves the order within one open.

function grout_uint(_b) { return buffer_read(_b, buffer_u32); }
function grout_int(_b) { return buffer_read(_b, buffer_s32); }
function grout_float(_b) { return buffer_read(_b, buffer_f32); }

function grout_text(_b) {
    var _size = grout_uint(_b);
    var _start = buffer_tell(_b);
    var _text = buffer_read(_b, buffer_string);
    buffer_seek(_b, buffer_seek_start, _start + (_size div 4 + 1) * 4);
    return _text;
}

function grout_read_properties(_b) {
    var _properties = {};
    var _count = grout_uint(_b);
    repeat (_count) {
        var _name = grout_text(_b);
        var _type = grout_uint(_b);
        var _value = grout_text(_b);
        if (_type == 1 || _type == 5) _value = real(_value);
        if (_type == 2) _value = (_value == "true");
        if (_type == 6) _value = json_parse(_value);
        _properties[$ _name] = _value;
    }
    return _properties;
}

function grout_read_outline(_b) {
    var _outline = { points: [] };
    _outline.shape = grout_uint(_b);
    _outline.x = grout_float(_b);
    _outline.y = grout_float(_b);
    _outline.width = grout_float(_b);
    _outline.height = grout_float(_b);
    _outline.rotation = grout_float(_b);
    var _count = grout_uint(_b);
    repeat (_count) {
        var _point = {};
        _point.x = grout_float(_b);
        _point.y = grout_float(_b);
        array_push(_outline.points, _point);
    }
    return _outline;
}

function grout_read_info(_b, _map) {
    _map.name = grout_text(_b);
    _map.width = grout_uint(_b);
    _map.height = grout_uint(_b);
    _map.tile_width = grout_uint(_b);
    _map.tile_height = grout_uint(_b);
    _map.orientation = grout_uint(_b);
    _map.mask = grout_uint(_b);
    buffer_seek(_b, buffer_seek_relative, 12); // Staggering, which GameMaker does not draw.
    _map.bits = {};
    var _count = grout_uint(_b);
    repeat (_count) {
        var _bit = grout_uint(_b);
        var _name = grout_text(_b);
        _map.bits[$ _name] = 1 << _bit;
    }
    _map.properties = grout_read_properties(_b);
}

function grout_read_tileset(_b, _assets) {
    var _tileset = {};
    _tileset.name = grout_text(_b);
    _tileset.asset_name = grout_asset_name(_tileset.name);
    _tileset.asset = _assets[$ _tileset.name];
    if (_tileset.asset == undefined && asset_get_type(_tileset.asset_name) == asset_tiles) {
        _tileset.asset = asset_get_index(_tileset.asset_name);
    }
    grout_int(_b); // Its sheet within the file. A tile set asset cannot be made while a game runs.
    _tileset.tile_width = grout_uint(_b);
    _tileset.tile_height = grout_uint(_b);
    _tileset.columns = grout_uint(_b);
    _tileset.count = grout_uint(_b);
    _tileset.offset_x = grout_float(_b);
    _tileset.offset_y = grout_float(_b);
    _tileset.tiles = {}; // By string(number); only those of which there is something to say.
    var _count = grout_uint(_b);
    repeat (_count) {
        var _tile = grout_read_tile(_b);
        _tileset.tiles[$ string(_tile.number)] = _tile;
    }
    _tileset.properties = grout_read_properties(_b);
    return _tileset;
}

function grout_read_tile(_b) {
    var _tile = { animation: [], collision: [] };
    _tile.number = grout_uint(_b);
    _tile.is_solid = grout_uint(_b) == 1;
    _tile.type = grout_text(_b);
    var _frames = grout_uint(_b);
    repeat (_frames) {
        var _frame = {};
        _frame.number = grout_uint(_b);
        _frame.milliseconds = grout_uint(_b);
        array_push(_tile.animation, _frame);
    }
    var _shapes = grout_uint(_b);
    repeat (_shapes) array_push(_tile.collision, grout_read_outline(_b));
    _tile.properties = grout_read_properties(_b);
    return _tile;
}

function grout_read_layer(_b) {
    var _layer = { room_layer: undefined };
    _layer.name = grout_text(_b);
    _layer.kind = grout_uint(_b);
    _layer.is_visible = grout_uint(_b) == 1;
    _layer.image = grout_int(_b);
    _layer.opacity = grout_float(_b);
    _layer.x = grout_float(_b);
    _layer.y = grout_float(_b);
    _layer.properties = grout_read_properties(_b);
    return _layer;
}

function grout_read_grid(_b) {
    var _grid = {};
    _grid.name = grout_text(_b);
    _grid.layer_number = grout_uint(_b);
    _grid.tileset = grout_int(_b);
    _grid.width = grout_uint(_b);
    _grid.height = grout_uint(_b);
    _grid.cell_width = grout_uint(_b);
    _grid.cell_height = grout_uint(_b);
    _grid.mask = grout_uint(_b);
    _grid.x = grout_float(_b);
    _grid.y = grout_float(_b);
    var _cells = _grid.width * _grid.height;
    _grid.words = array_create(_cells, 0);
    for (var _cell = 0; _cell < _cells;) {
        var _count = grout_int(_b);
        var _repeated = _count < 0 ? grout_uint(_b) : 0;
        repeat (abs(_count)) {
            _grid.words[_cell] = _count < 0 ? _repeated : grout_uint(_b);
            _cell++;
        }
    }
    return _grid;
}

function grout_read_object(_b) {
    var _object = {};
    _object.name = grout_text(_b);
    _object.type = grout_text(_b);
    _object.layer_number = grout_uint(_b);
    _object.number = grout_uint(_b);
    _object.is_visible = grout_uint(_b) == 1;
    _object.tileset = grout_int(_b);
    _object.word = grout_uint(_b);
    _object.screen_x = grout_float(_b);
    _object.screen_y = grout_float(_b);
    _object.outline = grout_read_outline(_b);
    _object.properties = grout_read_properties(_b);
    return _object;
}
