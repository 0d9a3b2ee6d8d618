// Props of one tile, drawn pixel by pixel.
import { CHERRY, GOLD, GRASS, INK, OAK, PLASTER, RED, SHADOW } from "./palette.ts";
import { STONE, WATER, WHITE, WOOD } from "./palette.ts";
import { Sprite } from "./sprite.ts";

// deno-fmt-ignore
const COLOURS = {
  "#": INK, w: WHITE, p: PLASTER[2], P: CHERRY[3],
  1: WOOD[0], 2: WOOD[1], 3: WOOD[2], 4: WOOD[3], 5: WOOD[4],
  a: STONE[1], b: STONE[2], c: STONE[3], d: STONE[4], e: STONE[5],
  f: GRASS[0], g: GRASS[1], h: GRASS[2], i: GRASS[4], j: GRASS[5],
  q: RED[1], r: RED[2], s: RED[3], t: RED[4],
  x: GOLD[1], y: GOLD[2], z: GOLD[3],
  k: WATER[0], l: WATER[1], m: WATER[3], n: WATER[4],
};

/** Centred, with its last row on `floor`. */
function placed(rows: string, floor = 14): Sprite {
  const sprite = Sprite.fromText(rows, COLOURS);
  return new Sprite(16).stamp(sprite, (16 - sprite.width) >> 1, floor + 1 - sprite.height);
}

/** Outlined, on a shadow. */
function standing(rows: string, outline = INK): Sprite {
  const width = rows.trim().split(/\s+/)[0].length;
  return new Sprite(16).ellipse(8, 14, width / 2 + 2, 2, SHADOW)
    .stamp(placed(rows, 13).outlined(outline));
}

function flowers(petal: string, heart: string): Sprite {
  const flower = Sprite.fromText(
    ".o. o*o .o. hg. .g.".replaceAll("o", petal).replace("*", heart),
    COLOURS,
  );
  return new Sprite(16).stamp(flower, 2, 3).stamp(flower, 10, 1).stamp(flower, 7, 9);
}

const COIN_FRAMES = [
  "..zzyy.. .zyyyyx. zyyzxyyx zyyzxyyx yyyzxyyx yyyzxyyx .yyyyxx. ..xxxx..",
  "..zy.. .zyyx. zyzxyx zyzxyx yyzxyx yyzxyx .yyxx. ..xx..",
  "zy zy zx zx yx yx yx xx",
  "..yz.. .xyyz. xyxzyz xyxzyz xyxzyy xyxzyy .xxyy. ..xx..",
];

const FLAME_FRAMES = [
  "...s.... ...ss... ..sts... ..styts. .stzyts. .tyzzyt. .tzwwzt. ..yzzy..",
  ".....s.. ....s... ...sts.. .s.tyts. .styzts. .tyzzyt. .tzwzyt. ..yzzy..",
  "........ ....s... ...ss... ..stts.. .styyts. .tyzzyt. .tywwzt. ..yzzy..",
  "..s..... ...s.... ..sts... .styt.s. .stzyts. .tyzzyt. .tyzwzt. ..yzzy..",
];

export function flame(frame: number): Sprite {
  return Sprite.fromText(FLAME_FRAMES[frame], COLOURS);
}

// deno-fmt-ignore
export const ICONS = {
  daisies: () => flowers("w", "y"),
  poppies: () => flowers("s", "z"),
  tufts: () => placed(`
    ..i.........  i.h.i.......  h.h.h.......  .ghg........  ............
    ........i...  .....i..h..i  ......h.h.h.  ......hghgh.  .......ggg..`, 12),
  mushrooms: () => standing(`
    ..tss.....  .twssw....  tsssssr...  rrwrrrq...  ..ppp..ts.  ..pp5.twsr  ..pp5..p5.`, WOOD[0]),
  rock: () => standing(`
    ...eeed.....  ..eedddc....  .eeddddcc...  .eddddccbed.  eddcdccbbddc  dcccccbbacbb  cbbbbbbaabba`, STONE[0]),
  lily: () => placed(`
    ....P.......  ..hPwP......  .hiPzPh.....  hiiihhhh....  hhih..hg....  .ghhg.......  ..ll....hih.
    .......hi.hg  ........ggg.`, 12),
  reeds: () => placed(`
    ....2.....  ....3...2.  .2..2...3.  .3..h...2.  .2..h.i.h.  .h.ih.h.h.  .h.hg.h.g.  .g.hg.ghg.
    .ghgg.gg..  n.ggnngg.n  .nn....nn.`),
  stump: () => standing(`
    ..555555..  .55444455.  .54555545.  .35555553.  .33433232.  .32332232.  3322.32222`, WOOD[0]),
  crop: () => placed(`
    ....i..i....  ..i.hi.h.i..  ..hihghhih..  ...hgghgg...  ....xtyx....  ..2xtyytx2..  .22xtyytx22.
    .222xxxx222.  ..22222222..`, 12),
  sign: () => standing(`
    555555555554  542242222443  544444444443  542222422443  544444444443  333333333333
    .....21.....  .....32.....  .....32.....  .....32.....`, WOOD[0]),
  barrel: () => standing(`
    ..455554..  .45333354.  .43222234.  .34555543.  dcccccbbba  4543443322  4543443322  4543443322
    dcccccbbba  .44343322.  ..333222..`, WOOD[0]),
  chest: () => standing(`
    .y44444444y.  zy55555555yx  zy44444444yx  zy33333333yx  yyyyyzzyyyxx  11111z#11111
    zy333yx333yx  zy44444444yx  zy33333333yx  xx22222222xx`),
  key: () => placed(`
    .zzy........  zy.yx.......  z...yzzzzzzy  yy.yxxxxyxyx  .xxx....y.y.  ........x.x.`, 10).outlined(GOLD[0]),
  heart: () => placed(`
    .ts...ss.  twts.sssr  ttssssssr  ssssssssr  .ssssssr.  ..ssssr..  ...ssr...  ....r....`, 11).outlined(RED[0]),
  slime: () => standing(`
    ....nnmm....  ..nnwnmmmm..  .nwwmmmmmml.  .nwmmmmmmml.  nmm#mmmm#mll  nmm#mmmm#mll  mmmmm##mmmll  .llllllllll.`),
  spawn: () => standing(`
    ...tssr...  ..tssssr..  .tssssssrw  .rrrrrrrq.  .2pppppp2.  .2p#pp#p2.  ..PppppP..  .mmlyyllk.
    pmllllllkp  ..22yy22..  ..lk..lk..  ..22..22..`),
  door: () => placed(`
    ....addeedda....  ..adeddaaddeda..  .adda111111adda.  .dea14343432adc.  ada1434343432aca  dea1434343432acb
    dda1bbbbbbbbaacb  aaa1434343432aaa  dea1434343432acb  dda14343434z2acb  aaa14343434x2aaa  dea1434343432acb
    dda1bbbbbbbbaacb  aaa1434343432aaa  dca1323232322abb  ################`, 15),
  spikes: () => placed(`
    ..e....e....e..  ..e....e....e..  .edb..edb..edb.  .edb..edb..edb.  edcbaedcbaedcba  edcbaedcbaedcba`, 15)
    .outlined(STONE[0]),
  coin: (frame: number) => placed(COIN_FRAMES[frame], 11).outlined(GOLD[0]),
  fire: (frame: number) => standing("..32..23.. dc232232dc cbdcdcdccb .bcbcbcba.").stamp(flame(frame), 4, 3),
  bush: () => standing(`
    ....jiih....  ..jiiihhhg..  .jiishhihhg.  .iihhhiihsg.  ihhhghhhhggg  hhiihhsghhgg  ghhhgggghggf  .gggggfgggf.`, OAK[0]),
} satisfies Record<string, (frame: number) => Sprite>;
