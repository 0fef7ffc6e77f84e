// Reads the text format of the Moving AI grid benchmarks.
import { Level, Tile } from "./level.js";

const maxMegabytes = 16;
/** The page draws the level as one image, with a pixel a tile, and phones refuse much larger ones. */
const maxSide = 2048;
/** By their first two bytes. @type {Record<string, string>} */
const archives = { "80,75": "zip", "31,139": "gzip" };

/** @param {string} text */
const quoted = (text) => `'${text.slice(0, 60)}${text.length > 60 ? "..." : ""}'`;

/** The lines that are not blank. */
class Lines {
  #number = 0;
  #lines;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
    this.#lines = new TextDecoder(encoding).decode(bytes).split(/\r\n?|\n/);
  }

  /** Empty at the end of the file. */
  next() {
    let line = "";
    while (!line && this.#number < this.#lines.length) line = this.#lines[this.#number++].trim();
    if (line.includes("\0")) throw this.error("a zero byte, so this is not a map's text");
    return line;
  }

  /** @param {string} cause */
  error(cause) { return new Error(`line ${this.#number}: ${cause}`); }
}

/** @param {Lines} lines */
function readHeader(lines) {
  const size = { width: 0, height: 0 };
  for (let line = lines.next(); line.toLowerCase() !== "map"; line = lines.next()) {
    const word = line.split(/\s/, 1)[0].toLowerCase(), value = line.slice(word.length).trim();
    if (word === "width" || word === "height") {
      if (size[word]) throw lines.error(`the ${word} is given twice`);
      if (!/^0*[1-9]\d*$/.test(value))
        throw lines.error(`the ${word} must be a whole number from 1 to ${maxSide}, not ${quoted(value)}`);
      size[word] = Number(value);
    } else if (word === "type") {
      if (value.toLowerCase() !== "octile")
        throw lines.error(`the map's type is ${quoted(value)}, and only 'octile' can be read`);
    } else {
      throw lines.error("a Moving AI map starts with the lines 'type octile', 'height N', 'width N' and 'map', but " +
        (line ? `this is ${quoted(line)}` : "the file ends here"));
    }
  }
  if (!size.width || !size.height) throw lines.error(`no ${size.width ? "height" : "width"} comes before 'map'`);
  return size;
}

/** Throws the cause if the file is refused. @param {File} file */
export async function readMap(file) {
  if (file.size > maxMegabytes * 2 ** 20) throw new Error(`the file is larger than ${maxMegabytes} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer()), archive = archives[bytes.subarray(0, 2).join()];
  if (archive) throw new Error(`this is a ${archive} archive; unpack it`);
  const lines = new Lines(bytes);
  const { width, height } = readHeader(lines);
  if (width > maxSide || height > maxSide)
    throw new Error(`the map is ${width} by ${height} tiles, and the playground takes at most ${maxSide} a side`);

  const level = new Level(width, height);
  for (let y = 0; y < height; y++) {
    const row = lines.next(), bad = row.search(/[^.GSEW@OT]/i);
    if (!row) throw lines.error(`the file ends after ${y} of its ${height} rows`);
    if (bad >= 0)
      throw lines.error(`tile ${bad + 1} is ${quoted(row[bad])}; ` +
        "open tiles are . G S E, water is W, and solid ones are @ O T");
    if (row.length !== width) throw lines.error(`the row has ${row.length} tiles, but the width is ${width}`);
    const tiles = Array.from(row.toUpperCase(), (letter) =>
      letter === "W" ? Tile.water : "@OT".includes(letter) ? Tile.wall : Tile.open);
    tiles.forEach((tile, x) => level.set({ x: x + 1, y: y + 1 }, tile));
  }
  if (lines.next()) throw lines.error(`there are more rows than the height, ${height}`);
  if (level.freeTiles === 0) throw new Error("the map has no open tile to stand on");
  return level;
}
