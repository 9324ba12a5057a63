import { clock, fill } from './dom.js';

const WIDTH = 280;
const TOP = 14;
const BASE = 78;

const shape = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** Draws one field of the points over time, from zero to a round figure above its peak. */
export function drawChart(figure, points, field, format) {
  if (!points.length) return;
  const peak = Math.max(...points.map(point => point[field]));
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(1, peak)));
  const top = magnitude * [1, 2, 5, 10].find(step => step * magnitude >= peak);
  const end = points.at(-1).time;
  const start = Math.min(points[0].time, end - 60_000);
  const x = point => (WIDTH * (point.time - start)) / (end - start);
  const line = points.map(point => `${x(point)},${BASE - ((BASE - TOP) * point[field]) / top}`).join(' ');
  figure.querySelector('b').textContent = format(points.at(-1)[field]);
  figure.querySelector('svg')?.remove();
  figure.append(shape('svg', { viewBox: `0 0 ${WIDTH} ${BASE + 14}`, role: 'img', 'aria-label': `Peak ${format(peak)}` },
    [TOP, BASE].map(y => shape('line', { class: 'grid', x2: WIDTH, y1: y, y2: y })),
    shape('polygon', { class: 'area', points: `${x(points[0])},${BASE} ${line} ${WIDTH},${BASE}` }),
    shape('polyline', { class: 'line', points: line }),
    shape('text', { y: TOP - 4 }, format(top)),
    shape('text', { y: BASE + 13 }, clock(start)),
    shape('text', { x: WIDTH, y: BASE + 13, 'text-anchor': 'end' }, clock(end))));
}
