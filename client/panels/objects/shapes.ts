import { Circle, Image, type LucideIcon, MapPin, Pentagon, Spline, Square } from "lucide-preact";
import type { MapObject } from "../../../shared/map/records/schemas.ts";

export const SHAPES: Record<MapObject["shape"], { title: string; icon: LucideIcon }> = {
  point: { title: "Point", icon: MapPin },
  rectangle: { title: "Rectangle", icon: Square },
  ellipse: { title: "Ellipse", icon: Circle },
  polygon: { title: "Polygon", icon: Pentagon },
  polyline: { title: "Polyline", icon: Spline },
  tile: { title: "Tile", icon: Image },
};

export function objectLabel({ name, type, shape, number }: MapObject): string {
  return name || `${type || SHAPES[shape].title} ${number}`;
}
