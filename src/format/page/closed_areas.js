// Areas that no route may enter, drawn by clicking their corners. The state has them as LAT,LON;LAT,LON;.../...

import { element } from './dom.js';
import { formatPoint, parsePoint } from './state.js';

/** @typedef {import('./state.js').State} State */

const LOOK = { color: '#b3261e', weight: 2, fillOpacity: 0.18, interactive: false };
const NEAR_PIXELS = 12;

/** @returns {import('./api.js').Position[][]} */
function ringsIn(/** @type {State} */ state) {
    return state.get('areas').split('/').filter(Boolean).map((area) => {
        const corners = area.split(';').map(parsePoint);
        return [...corners, corners[0]].map(({ lat, lng }) => [lng, lat]);
    });
}

/** Empty if there are none. */
export function areasAsGeoJson(/** @type {State} */ state) {
    const rings = ringsIn(state);
    if (rings.some((ring) => ring.some(([lng]) => Math.abs(lng - ring[0][0]) > 180))) {
        throw new Error('A closed area crosses longitude 180. Clear it, and draw one on each side.');
    }
    return rings.length ? JSON.stringify({ type: 'MultiPolygon', coordinates: rings.map((ring) => [ring]) }) : '';
}

/** Keeps the areas on the map, and returns the controls that draw and clear them. */
export function areaControls(/** @type {State} */ state, /** @type {import('./view.js').View} */ view) {
    const { map } = view;
    const [finished, draft] = [L.layerGroup().addTo(map), L.layerGroup().addTo(map)];
    const draw = element('button', { type: 'button' });
    const clear = element('button', { type: 'button', onclick: () => state.set({ areas: '' }) }, 'Clear areas');
    const help = element('small', {}, 'Click the corners on the map, then the first one again.');
    /** Null unless an area is being drawn. @type {L.LatLng[] | null} */
    let corners = null;

    const showDraft = (/** @type {L.LatLng[] | null} */ now) => {
        corners = now;
        draw.textContent = !now ? 'Draw an area' : now.length < 3 ? 'Cancel' : 'Finish the area';
        help.hidden = !now;
        draft.clearLayers();
        if (now?.length) draft.addLayer(L.polygon(now, { ...LOOK, dashArray: '5 5', className: 'draft' }));
        for (const at of now ?? []) draft.addLayer(L.circleMarker(at, { ...LOOK, radius: 5, fillOpacity: 1 }));
    };
    const finish = () => {
        const area = corners && corners.length >= 3 ? corners.map((at) => formatPoint(at)).join(';') : '';
        view.stopPicking();
        if (area) state.set({ areas: [state.get('areas'), area].filter(Boolean).join('/') });
    };
    const addCorner = (/** @type {L.LatLng} */ at) => {
        const before = corners ?? [];
        const isAt = (/** @type {L.LatLng | undefined} */ corner) =>
            corner && map.project(corner).distanceTo(map.project(at)) < NEAR_PIXELS;
        // The last corner again is a double click.
        if (!isAt(before[0]) && !isAt(before.at(-1))) showDraft([...before, at]);
        else if (before.length >= 3) finish();
    };
    draw.onclick = () => {
        if (corners) return finish();
        view.startPicking(addCorner, () => showDraft(null));
        showDraft([]);
    };
    showDraft(null);

    state.watch(() => {
        clear.hidden = !state.get('areas');
        finished.clearLayers();
        try {
            for (const ring of ringsIn(state)) {
                finished.addLayer(L.polygon(view.line(ring), { ...LOOK, className: 'closed-area' }));
            }
        } catch {
            // The request meets the same error, and shows it.
        }
    });
    return [draw, clear, help];
}
