// How each kind of street looks at each zoom.

/**
 * @typedef {object} Style
 * @property {number} rank Higher ranks are drawn on top, and get their names first.
 * @property {string} fill
 * @property {string} casing
 * @property {number} width In pixels.
 * @property {number[]} [dash]
 * @property {number} nameZoom The first zoom that shows names.
 */

const ZOOMS = [5, 10, 13, 15, 17, 19];

/** From the lowest rank up, with a width for each of `ZOOMS`. */
const KINDS = [
    { kind: 'ferry', fill: '#6f9fcf', casing: '', dash: [6, 4], nameZoom: 12, widths: [1, 1, 1.2, 1.4, 1.6, 2] },
    { kind: 'path', fill: '#c6bdae', casing: '', dash: [3, 2], nameZoom: 18, widths: [0, 0, 0.5, 0.6, 1, 1.8] },
    { kind: 'cycleway', fill: '#86b59a', casing: '', dash: [4, 2], nameZoom: 17, widths: [0, 0, 0.6, 0.8, 1.3, 2.2] },
    { kind: 'service', fill: '#fbfaf7', casing: '#dcd7cc', nameZoom: 16, widths: [0, 0, 0.4, 1, 3.5, 9] },
    { kind: 'pedestrian', fill: '#f8f7f3', casing: '#d8d3c8', nameZoom: 16, widths: [0, 0, 0.7, 2.2, 7, 16] },
    { kind: 'street', fill: '#ffffff', casing: '#cfc9bc', nameZoom: 15, widths: [0, 0.2, 0.9, 3.2, 10, 24] },
    { kind: 'tertiary', fill: '#ffffff', casing: '#c4bdae', nameZoom: 14, widths: [0.3, 0.7, 2.4, 5, 12, 28] },
    { kind: 'secondary', fill: '#fdf4cf', casing: '#d2bf86', nameZoom: 13, widths: [0.4, 1, 2.6, 5.5, 13, 30] },
    { kind: 'primary', fill: '#fce5a8', casing: '#d9b262', nameZoom: 13, widths: [0.5, 1.3, 3, 6, 14, 32] },
    { kind: 'trunk', fill: '#f9cf9a', casing: '#dd9f5c', nameZoom: 12, widths: [0.8, 1.9, 3.4, 6.5, 14, 32] },
    { kind: 'motorway', fill: '#f5b78e', casing: '#d68754', nameZoom: 12, widths: [1, 2.1, 3.6, 7, 15, 34] },
];

const RANKS = new Map(KINDS.map(({ kind }, rank) => [kind, rank]));

function widthAt(/** @type {number[]} */ widths, /** @type {number} */ zoom) {
    const above = ZOOMS.findIndex((stop) => stop >= zoom);
    if (above <= 0) return widths.at(above) ?? 0;
    const share = (zoom - ZOOMS[above - 1]) / (ZOOMS[above] - ZOOMS[above - 1]);
    return widths[above - 1] + share * (widths[above] - widths[above - 1]);
}

/**
 * @param {import('./mvt.js').Feature['properties']} properties
 * @param {number} zoom
 * @returns {Style}
 */
export function styleOf({ class: kind = '', highway = '' }, zoom) {
    const isSquare = highway === 'pedestrian' && kind === 'path';
    const rank = RANKS.get(['cycleway', 'pedestrian'].includes(highway) && !isSquare ? highway : kind) ?? 0;
    const { widths, ...style } = KINDS[rank];
    const isLink = highway.endsWith('_link');
    const width = widthAt(widths, zoom) * (isLink ? 0.6 : 1);
    // A line too thin to show both its colours takes the darker one.
    const thin = style.casing && width < 1.5 ? { fill: style.casing, casing: '' } : {};
    return { ...style, ...thin, width, rank: isLink ? (RANKS.get('street') ?? 0) + rank / 100 : rank };
}
