// The server's answers, as far as the page reads them. Addresses are relative, so the page works behind a path prefix.

/**
 * @typedef {[number, number]} Position Longitude, then latitude.
 * @typedef {{south: number, west: number, north: number, east: number}} Extent
 * @typedef {{extent: Extent, profiles: {name: string, example: Position[]}[]}} Info
 *
 * @typedef {object} Step
 * @property {{type: string, modifier?: string, location: Position, instruction: string}} maneuver
 * @property {string} mode
 * @property {string} driving_side
 * @property {number} distance
 *
 * @typedef {object} Route
 * @property {{coordinates: Position[]}} geometry
 * @property {{steps: Step[], summary: string}[]} legs
 * @property {number} distance
 * @property {number} duration
 * @property {string[]} [notices]
 *
 * @typedef {{direction: 'forward' | 'backward', line: Position[]}} TraceStep
 * @typedef {{routes: Route[], waypoints: {location: Position}[], trace?: TraceStep[]}} RouteAnswer
 *
 * @typedef {object} Contour
 * @property {{minutes: number}} properties
 * @property {{type: string, coordinates: Position[][][]}} geometry
 * @typedef {{features: Contour[], notices?: string[]}} IsochroneAnswer
 */

async function get(/** @type {string} */ address) {
    const response = await fetch(address).catch(() => {
        throw new Error('The server does not answer. Is osm-serve still running?');
    });
    if (response.ok) return response;
    const { message } = await response.json().catch(() => ({}));
    throw new Error(message ?? `The server answered with status ${response.status}.`);
}

export async function fetchJson(/** @type {string} */ address) {
    return (await get(address)).json();
}

/** @param {string} name As Z/X/Y. */
export async function fetchTile(name) {
    return new Uint8Array(await (await get(`tiles/${name}.mvt`)).arrayBuffer());
}

/**
 * @param {string} service
 * @param {string} profile
 * @param {import('./state.js').Point[]} points
 * @param {Record<string, string>} options
 */
export function addressOf(service, profile, points, options) {
    const places = points.map(({ lat, lng }) => `${lng.toFixed(6)},${lat.toFixed(6)}`).join(';');
    return `${service}/v1/${encodeURIComponent(profile)}/${places}?${new URLSearchParams(options)}`;
}
