// Lines and blocks are drawn, and not taken from a font, so that they join without gaps.

/** @type {Record<string, number[][]>} Each rectangle's left, top, right and bottom, in eighths of a cell. */
const blocks = { "▀": [[0, 0, 8, 4]], "▐": [[4, 0, 8, 8]] };
[..."▁▂▃▄▅▆▇█"].forEach((block, i) => (blocks[block] = [[0, 7 - i, 8, 8]]));
[..."▏▎▍▌▋▊▉"].forEach((block, i) => (blocks[block] = [[0, 0, i + 1, 8]]));
const quarters = [[0, 0, 4, 4], [4, 0, 8, 4], [0, 4, 4, 8], [4, 4, 8, 8]];
for (const [block, filled] of Object.entries({ "▘": "0", "▝": "1", "▖": "2", "▗": "3", "▚": "03", "▞": "12", "▛": "012", "▜": "013", "▙": "023", "▟": "123" })) {
  blocks[block] = [...filled].map((quarter) => quarters[Number(quarter)]);
}
const shades = "░▒▓";
for (const shade of shades) blocks[shade] = blocks["█"];

/** @type {Record<string, string>} The sides that a line reaches, and whether it is heavy, broken or curved. */
const lines = {
  "─": "lr", "│": "ud", "━": "lrH", "┃": "udH", "╌": "lrB", "╎": "udB", "├": "udr", "┤": "udl",
  "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu", "┬": "lrd", "┴": "lru", "┼": "lrud",
  "╭": "rdC", "╮": "ldC", "╰": "ruC", "╯": "luC",
};

/** @param {string} text */
export const isShape = (text) => text in blocks || text in lines;

/**
 * Draws a shape in the context's fill style. All lengths are whole pixels of the device.
 * @param {CanvasRenderingContext2D} context
 * @param {string} shape
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
export function drawShape(context, shape, x, y, width, height) {
  if (shape in blocks) {
    context.globalAlpha = (shades.indexOf(shape) + 1) / 4 || 1;
    for (const edges of blocks[shape]) {
      const [left, top, right, bottom] = edges.map((eighths, i) => Math.round((eighths * (i % 2 ? height : width)) / 8));
      context.fillRect(x + left, y + top, right - left, bottom - top);
    }
    context.globalAlpha = 1;
    return;
  }
  const has = (/** @type {string} */ letter) => lines[shape].includes(letter);
  const thickness = Math.max(1, Math.round(width / 9)) * (has("H") ? 3 : 1);
  // A line of odd thickness is sharp only through the middle of a pixel.
  const middle = (/** @type {number} */ length) => Math.floor((length - thickness) / 2) + thickness / 2;
  const middleX = x + middle(width), middleY = y + middle(height);
  const ends = Object.entries({ l: [x, middleY], r: [x + width, middleY], u: [middleX, y], d: [middleX, y + height] })
    .filter(([side]) => has(side)).map(([, end]) => end);
  const length = has("l") ? width : height;
  context.strokeStyle = context.fillStyle;
  context.lineWidth = thickness;
  context.setLineDash(has("B") ? [length / 4, length / 4] : []);
  context.beginPath();
  for (const [endX, endY] of ends.slice(1)) {
    context.moveTo(ends[0][0], ends[0][1]);
    if (has("C")) context.arcTo(middleX, middleY, endX, endY, (width - thickness) / 2);
    else context.lineTo(middleX, middleY);
    context.lineTo(endX, endY);
  }
  context.stroke();
}
