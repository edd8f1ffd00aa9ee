// Why there is no route, or why it does not take some street.

import { addressOf, fetchJson, Refusal } from './api.js';
import { textField } from './controls.js';
import { element } from './dom.js';
import { coordinatesIn, showError } from './errors.js';
import { formatPoint, parsePoint } from './state.js';

/** @typedef {import('./api.js').Explanation} Explanation */
/** @typedef {import('./state.js').Point} Point */

/** A click means a street that the profile may not use only if that is this much nearer. */
const FAVOUR_PIXELS = 6;
const REACH_PIXELS = 40;

/**
 * Asks about the leg that has no route, or else about the way. With neither there is nothing to ask.
 * @param {{profile: string, points: Point[], rules: Record<string, string>, way: string}} request
 * @param {unknown} error Why the request failed, if it did.
 * @returns {Promise<Explanation | undefined>}
 */
export async function askWhy({ profile, points, rules, way }, error) {
    if (error instanceof Refusal && error.code === 'NoRoute') {
        const leg = coordinatesIn(error).map((index) => points[index]);
        // The first error is the one to show.
        return fetchJson(addressOf('explain', profile, leg, rules)).catch(() => undefined);
    }
    return way && !error ? fetchJson(addressOf('explain', profile, points, { ...rules, way })) : undefined;
}

/** Marks the obstacles on the map, and returns what the panel shows. */
export function showExplanation(
    /** @type {Explanation} */ { verdict, summary, obstacles },
    /** @type {import('./main.js').Scene} */ { view, layer, points },
) {
    const bounds = L.latLngBounds(points.map(({ lat, lng }) => view.place([lng, lat])));
    const rows = obstacles.map(({ text, location }, index) => {
        const at = view.place(location);
        const badge = () => element('span', { className: 'badge obstacle', ariaHidden: 'true' }, String(index + 1));
        const icon = L.divIcon({ className: 'mark', html: badge(), iconSize: [24, 24] });
        layer.addLayer(L.marker(at, { icon, interactive: false, keyboard: false, zIndexOffset: 1000 }));
        bounds.extend(at);
        const onclick = () => view.map.setView(at, Math.max(view.map.getZoom(), 17));
        return element('li', {}, element('button', { type: 'button', onclick }, badge(), element('span', {}, text)));
    });
    if (verdict === 'no_route') view.fitIfWanted(bounds);
    const list = element('ol', { ariaLabel: 'Obstacles' }, ...rows);
    return element('section', { className: 'explanation', ariaLabel: 'Explanation' }, element('p', {}, summary), list);
}

/**
 * `nearest` knows only open roads, so each profile is asked: a street that is closed to one is mostly open to another.
 * @param {L.Map} map
 * @param {L.LatLng} at
 * @param {string[]} profiles
 * @param {string} own
 */
async function wayAt(map, at, profiles, own) {
    const metresPerPixel = at.distanceTo(map.unproject(map.project(at).add([1, 0])));
    const point = parsePoint(formatPoint(at));
    const ask = async (/** @type {string} */ profile) => {
        try {
            /** @type {{waypoints: {way: number, distance: number}[]}} */
            const { waypoints: [{ way, distance }] } = await fetchJson(addressOf('nearest', profile, [point], {}));
            return { way, pixels: distance / metresPerPixel - (profile === own ? FAVOUR_PIXELS : 0) };
        } catch (error) {
            if (error instanceof Refusal && error.code === 'NoSegment') return { way: 0, pixels: Infinity };
            throw error;
        }
    };
    const [nearest] = (await Promise.all(profiles.map(ask))).sort((a, b) => a.pixels - b.pixels);
    if (nearest.pixels <= REACH_PIXELS) return String(nearest.way);
    throw new Error('No street that is open to any profile is there. Try again, or type its OSM way id.');
}

/**
 * @param {import('./state.js').State} state
 * @param {import('./view.js').View} view
 * @param {string[]} profiles
 * @param {() => string} currentProfile
 */
export function whyNotControls(state, view, profiles, currentProfile) {
    const LABEL = 'Why not this street?';
    const pick = element('button', { type: 'button' }, LABEL);
    const choose = (/** @type {L.LatLng} */ at) => {
        view.stopPicking();
        wayAt(view.map, at, profiles, currentProfile()).then((way) => state.set({ way }), showError);
    };
    pick.onclick = () => {
        if (pick.textContent !== LABEL) return view.stopPicking();
        view.startPicking(choose, () => (pick.textContent = LABEL));
        pick.textContent = 'Click a street, or cancel';
    };
    const forget = element('button', { type: 'button', ariaLabel: 'Forget the way' }, '×');
    forget.onclick = () => state.set({ way: '' });
    state.watch(() => (forget.hidden = !state.get('way')));
    return [pick, textField(state, 'way', 'Way', '', { placeholder: 'OSM id', inputMode: 'numeric' }), forget];
}
