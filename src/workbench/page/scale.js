// Axes with round ticks, and numbers with as many digits as their intervals support.

/**
 * @typedef {object} Scale
 * @property {number[]} ticks
 * @property {number} middle The place halfway along.
 * @property {(value: number) => number} place
 */

/**
 * A round step that cuts a span into at most about `count` parts.
 * @param {number} span
 * @param {number} count
 */
export function roundStep(span, count) {
  const power = 10 ** Math.floor(Math.log10(span / count));
  return power * ([1, 2, 5].find((times) => power * times * count >= span * 0.999) ?? 10);
}

/**
 * Lays values from `low` to `high`, widened to round ticks, between two places on the screen.
 * @param {[low: number, high: number]} values
 * @param {[from: number, to: number]} places
 * @param {number} count
 * @returns {Scale}
 */
export function scale([low, high], [from, to], count) {
  const step = roundStep(high - low, count);
  const [first, last] = [Math.floor(low / step + 1e-6), Math.ceil(high / step - 1e-6)];
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12))),
    middle: (from + to) / 2,
    place: (value) => from + ((value / step - first) / (last - first)) * (to - from),
  };
}

/**
 * A scale for differences, which fits them closely and has a tick at 0 and at most one to either side.
 * @param {Point[]} points
 * @param {[from: number, to: number]} places
 * @returns {Scale}
 */
export function aroundZero(points, [from, to]) {
  const [low, high] = extent([[0, 0, 0], ...points], 0);
  const middle = (from + to) / 2;
  if (low === high) return { ticks: [0], middle, place: () => middle };
  const ends = [low, high].map((end) => {
    const step = roundStep(Math.abs(end), 5);
    return Number((Math.trunc(end / step) * step).toPrecision(2));
  });
  const ticks = [0, ...ends.filter((tick) => Math.abs(tick) > 0.25 * (high - low))];
  return { ticks, middle, place: (value) => from + ((value - low) / (high - low)) * (to - from) };
}

/**
 * The span of these intervals, never narrower than `least`.
 * @param {Point[]} points
 * @param {number} least
 * @returns {[low: number, high: number]}
 */
export function extent(points, least) {
  const present = points.filter((point) => point !== null);
  if (present.length === 0) return [0, least];
  const low = present.reduce((low, point) => Math.min(low, point[1]), Number.POSITIVE_INFINITY);
  const high = present.reduce((high, point) => Math.max(high, point[2]), Number.NEGATIVE_INFINITY);
  if (high - low >= least) return [low, high];
  const bottom = low >= 0 ? Math.max(0, high - least) : (low + high - least) / 2;
  return [bottom, bottom + least];
}

/**
 * @param {number} value
 * @param {number} decimals
 */
export function signed(value, decimals) {
  return (value > 0 ? "+" : "") + value.toFixed(decimals);
}

/**
 * Enough decimals to show the first digit of an interval's half-width.
 * @param {NonNullable<Point>} point
 */
export function decimalsOf([, low, high]) {
  return high > low ? Math.max(0, Math.min(4, Math.ceil(-Math.log10((high - low) / 6)))) : 1;
}
