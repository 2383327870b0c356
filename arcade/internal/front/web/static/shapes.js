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
  const left = x + Math.floor((width - thickness) / 2), top = y + Math.floor((height - thickness) / 2);
  if (has("C")) {
    const middleX = left + thickness / 2, middleY = top + thickness / 2, endY = has("u") ? y : y + height;
    context.strokeStyle = context.fillStyle;
    context.lineWidth = thickness;
    context.beginPath();
    context.moveTo(has("l") ? x : x + width, middleY);
    context.arcTo(middleX, middleY, middleX, endY, (width - thickness) / 2);
    context.lineTo(middleX, endY);
    context.stroke();
    return;
  }
  // A broken line has the first half of each arm.
  const part = (/** @type {number} */ length) => (has("B") ? Math.round(length / 2) : length);
  if (has("l")) context.fillRect(x, top, part(left + thickness - x), thickness);
  if (has("r")) context.fillRect(left, top, part(x + width - left), thickness);
  if (has("u")) context.fillRect(left, y, thickness, part(top + thickness - y));
  if (has("d")) context.fillRect(left, top, thickness, part(y + height - top));
}
