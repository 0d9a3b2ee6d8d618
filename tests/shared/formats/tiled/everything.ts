// One map with every feature that Tiled 1.8 can save.
import { image, layer, SHEET, tileset, tmx } from "./fixtures.ts";

const TILES = `
  <tileoffset x="1" y="-1"/>
  <properties><property name="notes" type="file" value="notes/a.txt"/></properties>
  <tile id="1" type="Spike" probability="0.5">
    <properties><property name="collides" type="bool" value="true"/></properties>
    <objectgroup draworder="index" id="2">
      <object id="3" name="tip" x="1" y="1"><polygon points="0,0 2,0 1,2.5"/></object>
    </objectgroup>
    <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation>
  </tile>
  <wangsets><wangset name="Roads" type="edge" tile="9">
    <wangcolor name="Road" color="#ff8800" tile="-1" probability="1"/>
    <wangtile tileid="8" wangid="0,0,1,0,0,0,0,0"/>
    <wangtile tileid="9" wangid="0,0,1,0,0,0,1,0"/>
    <wangtile tileid="10" wangid="0,0,0,0,0,0,1,0"/>
  </wangset></wangsets>`;

const MAP = `
  <editorsettings><export target="out.json" format="json"/></editorsettings>
  <properties>
    <property name="title">Two
lines &amp; &lt;more&gt;</property>
    <property name="gravity" type="float" value="2"/>
    <property name="lives" type="int" value="3"/>
    <property name="fog" type="color" value="#80112233"/>
    <property name="unset" type="color" value=""/>
  </properties>
  <tileset firstgid="1" source="art/ground.tsx"/>
  <tileset firstgid="200" name="things" tilewidth="6" tileheight="10" columns="0" objectalignment="top">
    <grid orientation="isometric" width="6" height="3"/>
    <tile id="4"><image source="tree.png" width="6" height="10"/>
      <objectgroup draworder="index" id="2"><object id="1" x="0" y="0" width="3" height="3"/></objectgroup>
    </tile>
  </tileset>
  <imagelayer id="7" name="Sky" offsetx="1.5" parallaxx="0.5" opacity="0.5">
    <image source="tree.png" width="6" height="10"/>
  </imagelayer>
  <group id="3" name="World" offsety="2" tintcolor="#ff8080" locked="1">
    ${layer("9,10,11,\n2,0,204", 'id="1" name="Ground" width="3" height="2"')}
    <objectgroup id="2" name="Things" color="#00ff00">
      <object id="5" name="Door" type="Exit" x="1.25" y="2" width="3" height="4" rotation="30">
        <properties><property name="key" type="object" value="9"/></properties>
      </object>
      <object id="9" x="3" y="3" visible="0"><point/></object>
      <object id="10" x="3" y="3" width="4" height="2"><ellipse/></object>
      <object id="11" x="0" y="0"><polyline points="0,0 5,5 9,1"/></object>
      <object id="12" gid="2147483852" x="6" y="0" width="3" height="5"/>
      <object id="13" x="0" y="0" width="30" height="9"><text wrap="1" pixelsize="6">Hi</text></object>
      <object id="14" template="art/coin.tx" x="8" y="8">
        <properties><property name="worth" type="int" value="5"/></properties>
      </object>
    </objectgroup>
  </group>`;

export const EVERYTHING = {
  "a.tmx": tmx(MAP, { width: 3, backgroundcolor: "#102030", nextlayerid: 9, nextobjectid: 20 }),
  "art/ground.tsx": tileset(TILES, ""),
  "art/coin.tx": `<template><tileset firstgid="1" source="ground.tsx"/>
    <object name="Coin" gid="4" width="4" height="4"><properties>
      <property name="shiny" type="bool" value="true"/>
      <property name="worth" type="int" value="1"/>
    </properties></object></template>`,
  "art/sheet.png": SHEET,
  "tree.png": await image(6, 10, 90),
};
