// The server's answers, as far as the page reads them. Addresses are relative, so the page works behind a path prefix.

/**
 * @typedef {[number, number]} Position Longitude, then latitude.
 * @typedef {[west: number, south: number, east: number, north: number]} Extent
 * @typedef {{name: string, example: Position[]}} Profile
 * @typedef {{body_bytes: number}} Limits
 * @typedef {{extent: Extent, map_version: string, profiles: Profile[], avoid: string[], limits: Limits}} Info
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
 * @typedef {{settled: number, trace?: {forward: string[], backward: string[]}}} Search
 * @typedef {{routes: Route[], waypoints: {location: Position}[], search: Search}} RouteAnswer
 * @typedef {{waypoints: {waypoint_index: number}[]}} TripAnswer
 * @typedef {{verdict: string, summary: string, obstacles: {text: string, location: Position}[]}} Explanation
 *
 * @typedef {object} MatchAnswer
 * @property {(Route & {confidence: number, ways: number[]})[]} matchings
 * @property {(object | null)[]} tracepoints
 * @property {{total_points: number, coordinates: Position[]}} trace
 *
 * @typedef {object} Contour
 * @property {{minutes: number}} properties
 * @property {{type: string, coordinates: Position[][][]}} geometry
 * @typedef {{features: Contour[], notices?: string[]}} IsochroneAnswer
 */

/** The server's reason, with OSRM's code for it. */
export class Refusal extends Error {
    constructor(/** @type {string} */ code, /** @type {string} */ message) {
        super(message);
        this.code = code;
    }
}

async function get(/** @type {string} */ address, /** @type {RequestInit} */ request = {}) {
    const response = await fetch(address, request).catch(() => {
        throw new Error('The server does not answer. Is osm-serve still running?');
    });
    if (response.ok) return response;
    const { code, message } = await response.json().catch(() => ({}));
    throw new Refusal(code, message ?? `The server answered with status ${response.status}.`);
}

/**
 * @param {string} address
 * @param {Blob} [body] With one, it posts.
 */
export async function fetchJson(address, body) {
    return (await get(address, body ? { method: 'POST', body } : {})).json();
}

/**
 * @param {string} name As Z/X/Y.
 * @param {string} mapVersion Naming it lets the browser keep the tile.
 */
export async function fetchTile(name, mapVersion) {
    return new Uint8Array(await (await get(`tiles/${name}.mvt?map_version=${mapVersion}`)).arrayBuffer());
}

/**
 * @param {string} service
 * @param {string} profile
 * @param {import('./state.js').Point[]} points None if they are in a file.
 * @param {Record<string, string>} options
 */
export function addressOf(service, profile, points, options) {
    const places = points.map(({ lat, lng }) => `${lng.toFixed(6)},${lat.toFixed(6)}`).join(';');
    return `${service}/v1/${encodeURIComponent(profile)}/${places || 'file'}?${new URLSearchParams(options)}`;
}

/** Google's encoded polyline, with five decimals. */
export function decodePolyline(/** @type {string} */ text) {
    let at = 0;
    const difference = () => {
        let bits = 0;
        for (let shift = 0, digit = 32; digit >= 32; shift += 5) {
            digit = text.charCodeAt(at++) - 63;
            bits |= (digit & 31) << shift;
        }
        return (bits >>> 1) ^ -(bits & 1);
    };
    /** @type {Position[]} */
    const line = [];
    for (let lat = 0, lng = 0; at < text.length; ) {
        lat += difference();
        lng += difference();
        line.push([lng / 1e5, lat / 1e5]);
    }
    return line;
}
