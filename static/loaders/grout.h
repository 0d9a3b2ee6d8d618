/* Reads a .grout map in C99 or C++. Copy this header into your game. MIT licence.

     GroutMap map;
     const char *error = grout_read(&map, bytes, size);
     ...
     grout_free(&map);

   Names and images point into `bytes`, so keep those for as long as the map. */
#ifndef GROUT_H
#define GROUT_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Parts of a word, once it has been ANDed with its tilemap's mask. Apply them in this order. */
#define GROUT_INDEX 0x7ffffu
#define GROUT_MIRROR 0x10000000u
#define GROUT_FLIP 0x20000000u
#define GROUT_ROTATE 0x40000000u

enum { GROUT_ORTHOGONAL, GROUT_ISOMETRIC, GROUT_STAGGERED, GROUT_HEXAGONAL };
enum { GROUT_TILE_LAYER, GROUT_OBJECT_LAYER, GROUT_IMAGE_LAYER };
enum { GROUT_POINT, GROUT_RECTANGLE, GROUT_ELLIPSE, GROUT_POLYGON, GROUT_POLYLINE, GROUT_TILE };

typedef struct { const char *name; uint32_t type; const char *value; } GroutProperty;
typedef struct { uint32_t count; GroutProperty *items; } GroutProperties;
typedef struct { float x, y; } GroutPoint;
typedef struct { uint32_t number, milliseconds; } GroutFrame;
typedef struct { uint32_t bit; const char *name; } GroutBit;
typedef struct { const unsigned char *png; uint32_t size; } GroutImage;

typedef struct {
  uint32_t shape;
  float x, y, width, height, rotation;
  uint32_t point_count; GroutPoint *points;
} GroutOutline;

typedef struct {
  uint32_t number, solid;
  const char *type;
  uint32_t frame_count; GroutFrame *frames;
  uint32_t collision_count; GroutOutline *collision;
  GroutProperties properties;
} GroutTile;

typedef struct {
  const char *name;
  int32_t image; /* Among the map's images, or -1. Tile n is the sheet's nth, row by row. */
  uint32_t tile_width, tile_height, columns, count;
  float offset_x, offset_y;
  uint32_t tile_count; GroutTile *tiles; /* Only those of which there is something to say. */
  GroutProperties properties;
} GroutTileset;

typedef struct {
  const char *name;
  uint32_t kind, visible;
  int32_t image;
  float opacity, x, y;
  GroutProperties properties;
} GroutLayer;

typedef struct {
  const char *name;
  uint32_t layer;
  int32_t tileset; /* -1 for none. */
  uint32_t width, height, cell_width, cell_height, mask;
  float x, y;
  uint32_t *words; /* Row by row. In a tilemap, index 0 is empty. */
  uint32_t *turns; /* On a hexagonal map, sixths of a turn clockwise; NULL if none is turned. */
} GroutGrid;

typedef struct {
  const char *name, *type;
  uint32_t layer, number, visible;
  int32_t tileset;
  uint32_t word;
  float screen_x, screen_y;
  GroutOutline outline;
  GroutProperties properties;
} GroutObject;

typedef union GroutBlock { union GroutBlock *next; double alignment; } GroutBlock;

typedef struct {
  const char *name;
  uint32_t width, height, tile_width, tile_height, orientation, mask;
  uint32_t stagger_y, stagger_odd, hex_side_length;
  uint32_t bit_count; GroutBit *bits;
  GroutProperties properties;
  uint32_t tileset_count; GroutTileset *tilesets;
  uint32_t layer_count; GroutLayer *layers; /* Bottom first, as are tilemaps and objects. */
  uint32_t tilemap_count; GroutGrid *tilemaps;
  uint32_t solid_count; GroutGrid *solids; /* For each layer with solid cells: those are 1. */
  uint32_t object_count; GroutObject *objects;
  uint32_t image_count; GroutImage *images;
  GroutBlock *blocks;
} GroutMap;

static inline void grout_free(GroutMap *map) {
  while (map->blocks) {
    GroutBlock *next = map->blocks->next;
    free(map->blocks);
    map->blocks = next;
  }
  memset(map, 0, sizeof *map);
}

/* The word in a cell; 0 outside the grid. */
static inline uint32_t grout_word(const GroutGrid *grid, int x, int y) {
  int inside = (uint32_t)x < grid->width && (uint32_t)y < grid->height;
  return inside ? grid->words[(size_t)y * grid->width + (size_t)x] : 0;
}

/* A property's value as text, or NULL. */
static inline const char *grout_property(GroutProperties properties, const char *name) {
  for (uint32_t i = 0; i < properties.count; i++)
    if (strcmp(properties.items[i].name, name) == 0) return properties.items[i].value;
  return NULL;
}

/* The rest serves grout_read, at the end. After a failure every value reads as 0. */
typedef struct { const unsigned char *at, *end; int failed; GroutMap *map; } GroutReader;

static inline const unsigned char *grout_take(GroutReader *r, uint64_t size) {
  if (r->failed || size > (uint64_t)(r->end - r->at)) { r->failed = 1; return NULL; }
  r->at += size;
  return r->at - size;
}

static inline uint32_t grout_uint(GroutReader *r) {
  const unsigned char *p = grout_take(r, 4);
  return p ? p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24 : 0;
}

static inline float grout_float(GroutReader *r) {
  uint32_t bits = grout_uint(r);
  float value;
  memcpy(&value, &bits, 4);
  return value;
}

static inline const unsigned char *grout_blob(GroutReader *r, uint32_t *size) {
  *size = grout_uint(r);
  const unsigned char *bytes = grout_take(r, (uint64_t)(*size & ~3u) + 4);
  if (bytes && bytes[*size] == 0) return bytes;
  r->failed = 1;
  return NULL;
}

static inline const char *grout_text(GroutReader *r) {
  uint32_t size;
  return (const char *)grout_blob(r, &size);
}

static inline void *grout_alloc(GroutReader *r, uint64_t count, size_t size) {
  if (count > (1u << 27) || count * size > SIZE_MAX / 2) r->failed = 1;
  if (r->failed || count == 0) return NULL;
  GroutBlock *block = (GroutBlock *)calloc(1, sizeof *block + (size_t)count * size);
  if (!block) { r->failed = 1; return NULL; }
  block->next = r->map->blocks;
  r->map->blocks = block;
  return block + 1;
}

/* Reads a count, makes room, and runs the next statement with `item` at each element. */
#define GROUT_LIST(r, count, items, Type, item) \
  count = grout_uint(r); \
  if (count > (size_t)(r->end - r->at) / 8) r->failed = 1; \
  items = (Type *)grout_alloc(r, count, sizeof(Type)); \
  for (Type *item = items; item && item < items + count; item++)

static inline void grout_properties(GroutReader *r, GroutProperties *list) {
  GROUT_LIST(r, list->count, list->items, GroutProperty, p) {
    p->name = grout_text(r); p->type = grout_uint(r); p->value = grout_text(r);
  }
}

static inline void grout_outline(GroutReader *r, GroutOutline *o) {
  o->shape = grout_uint(r);
  o->x = grout_float(r); o->y = grout_float(r);
  o->width = grout_float(r); o->height = grout_float(r); o->rotation = grout_float(r);
  GROUT_LIST(r, o->point_count, o->points, GroutPoint, p) {
    p->x = grout_float(r); p->y = grout_float(r);
  }
}

static inline void grout_info(GroutReader *r, GroutMap *m) {
  m->name = grout_text(r);
  m->width = grout_uint(r); m->height = grout_uint(r);
  m->tile_width = grout_uint(r); m->tile_height = grout_uint(r);
  m->orientation = grout_uint(r); m->mask = grout_uint(r);
  m->stagger_y = grout_uint(r); m->stagger_odd = grout_uint(r); m->hex_side_length = grout_uint(r);
  GROUT_LIST(r, m->bit_count, m->bits, GroutBit, b) {
    b->bit = grout_uint(r); b->name = grout_text(r);
  }
  grout_properties(r, &m->properties);
}

static inline void grout_tileset(GroutReader *r, GroutTileset *s) {
  s->name = grout_text(r); s->image = (int32_t)grout_uint(r);
  s->tile_width = grout_uint(r); s->tile_height = grout_uint(r);
  s->columns = grout_uint(r); s->count = grout_uint(r);
  s->offset_x = grout_float(r); s->offset_y = grout_float(r);
  GROUT_LIST(r, s->tile_count, s->tiles, GroutTile, t) {
    t->number = grout_uint(r); t->solid = grout_uint(r); t->type = grout_text(r);
    GROUT_LIST(r, t->frame_count, t->frames, GroutFrame, f) {
      f->number = grout_uint(r); f->milliseconds = grout_uint(r);
    }
    GROUT_LIST(r, t->collision_count, t->collision, GroutOutline, o) grout_outline(r, o);
    grout_properties(r, &t->properties);
  }
  grout_properties(r, &s->properties);
}

static inline void grout_layer(GroutReader *r, GroutLayer *l) {
  l->name = grout_text(r); l->kind = grout_uint(r); l->visible = grout_uint(r);
  l->image = (int32_t)grout_uint(r);
  l->opacity = grout_float(r); l->x = grout_float(r); l->y = grout_float(r);
  grout_properties(r, &l->properties);
}

static inline void grout_grid(GroutReader *r, GroutGrid *g) {
  g->name = grout_text(r); g->layer = grout_uint(r); g->tileset = (int32_t)grout_uint(r);
  g->width = grout_uint(r); g->height = grout_uint(r);
  g->cell_width = grout_uint(r); g->cell_height = grout_uint(r); g->mask = grout_uint(r);
  g->x = grout_float(r); g->y = grout_float(r);
  uint64_t left = (uint64_t)g->width * g->height;
  uint32_t *word = g->words = (uint32_t *)grout_alloc(r, left, sizeof *word);
  while (left > 0 && !r->failed) {
    uint32_t count = grout_uint(r), repeats = count >> 31, value = repeats ? grout_uint(r) : 0;
    if (repeats) count = 0u - count;
    if (count > left) { r->failed = 1; return; }
    for (left -= count; count > 0; count--) *word++ = repeats ? value : grout_uint(r);
  }
}

static inline void grout_object(GroutReader *r, GroutObject *o) {
  o->name = grout_text(r); o->type = grout_text(r);
  o->layer = grout_uint(r); o->number = grout_uint(r); o->visible = grout_uint(r);
  o->tileset = (int32_t)grout_uint(r); o->word = grout_uint(r);
  o->screen_x = grout_float(r); o->screen_y = grout_float(r);
  grout_outline(r, &o->outline);
  grout_properties(r, &o->properties);
}

/* Moves `file` past its next section, and points `body` into that. Returns the tag, or NULL. */
static inline const unsigned char *grout_section(GroutReader *file, GroutReader *body) {
  if (file->at == file->end) return NULL;
  const unsigned char *tag = grout_take(file, 4);
  uint32_t size = grout_uint(file);
  body->at = grout_take(file, size);
  body->end = file->at;
  return file->failed ? NULL : tag;
}

static inline void *grout_room(GroutReader file, GroutReader *r, const char *tag, size_t size) {
  GroutReader body;
  uint32_t count = 0;
  for (const unsigned char *found; (found = grout_section(&file, &body));)
    count += memcmp(found, tag, 4) == 0;
  return grout_alloc(r, count, size);
}

static inline uint32_t grout_crc32(const unsigned char *at, const unsigned char *end) {
  uint32_t crc = 0xffffffffu;
  while (at < end) {
    crc ^= *at++;
    for (int bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ (crc & 1 ? 0xedb88320u : 0);
  }
  return ~crc;
}

/* Returns NULL, or else what is wrong; then there is nothing to free. */
static inline const char *grout_read(GroutMap *map, const void *bytes, size_t size) {
  const unsigned char *start = (const unsigned char *)bytes, *tag;
  memset(map, 0, sizeof *map);
  if (size < 20 || memcmp(start, "GROUT\r\n\x1a", 8) != 0) return "This is not a .grout file.";
  GroutReader file = {start + 8, start + size, 0, map}, body = file, *r = &body;
  if (grout_uint(&file) != 1) return "This .grout file needs a newer loader.";
  uint32_t length = grout_uint(&file), checksum = grout_uint(&file);
  if (length != size || checksum != grout_crc32(file.at, file.end))
    return "This .grout file is damaged.";

  map->tilesets = (GroutTileset *)grout_room(file, r, "TSET", sizeof(GroutTileset));
  map->layers = (GroutLayer *)grout_room(file, r, "LAYR", sizeof(GroutLayer));
  map->tilemaps = (GroutGrid *)grout_room(file, r, "TMAP", sizeof(GroutGrid));
  map->solids = (GroutGrid *)grout_room(file, r, "SOLD", sizeof(GroutGrid));
  map->objects = (GroutObject *)grout_room(file, r, "OBJT", sizeof(GroutObject));
  map->images = (GroutImage *)grout_room(file, r, "IMAG", sizeof(GroutImage));
  while (!r->failed && (tag = grout_section(&file, r))) {
    if (!memcmp(tag, "INFO", 4)) grout_info(r, map);
    if (!memcmp(tag, "TSET", 4)) grout_tileset(r, &map->tilesets[map->tileset_count++]);
    if (!memcmp(tag, "LAYR", 4)) grout_layer(r, &map->layers[map->layer_count++]);
    if (!memcmp(tag, "TMAP", 4)) grout_grid(r, &map->tilemaps[map->tilemap_count++]);
    if (!memcmp(tag, "SOLD", 4)) grout_grid(r, &map->solids[map->solid_count++]);
    if (!memcmp(tag, "OBJT", 4)) grout_object(r, &map->objects[map->object_count++]);
    if (!memcmp(tag, "TURN", 4) && map->tilemap_count > 0) {
      GroutGrid turns;
      grout_grid(r, &turns);
      map->tilemaps[map->tilemap_count - 1].turns = turns.words;
    }
    if (!memcmp(tag, "IMAG", 4)) {
      GroutImage *image = &map->images[map->image_count++];
      image->png = grout_blob(r, &image->size);
    }
  }
  int damaged = file.failed || r->failed;
  if (!damaged && map->name) return NULL;
  grout_free(map);
  return damaged ? "This .grout file is damaged, or too large for the memory free."
                 : "This .grout file has no tilemaps. Export it from Grout again.";
}

#endif
