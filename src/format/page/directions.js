// A route's steps as a list. Pointing at one marks its place, and choosing it goes there.

import { element, icon } from './dom.js';
import { spokenLength } from './words.js';

/** @typedef {import('./api.js').Step} Step */

/** Drawn for the right, and mirrored for the left. @type {Record<string, string | undefined>} */
const OUTLINES = {
    'depart': 'M12 15V4M8 8l4-4 4 4M12 15a3 3 0 1 0 .01 0',
    'arrive': 'M7 21V4h11l-3 4 3 4H7',
    'roundabout': 'M12 22v-4a6.5 6.5 0 1 0-6.5-6.5v2M2.5 11l3 3 3-3',
    'ferry': 'M4 13h16l-3 6H7zM8 13V8h8v5M12 8V4',
    'straight': 'M12 20V4M7 9l5-5 5 5',
    'slight right': 'M9 20v-7l8-8M11 5h6v6',
    'right': 'M6 20v-8a3 3 0 0 1 3-3h10M15 5l4 4-4 4',
    'sharp right': 'M7 20V5l11 11M18 10v6h-6',
    'uturn': 'M6 20V9a5 5 0 0 1 10 0v8M12 13l4 4 4-4',
};

function iconOf(/** @type {Step} */ { maneuver: { type, modifier = 'straight' }, mode, driving_side }) {
    const isRoundabout = /roundabout|rotary/.test(type);
    const kind = isRoundabout ? 'roundabout' : type;
    const special = OUTLINES[kind] ?? OUTLINES[mode];
    const picture = icon(special ?? OUTLINES[modifier.replace('left', 'right')] ?? '');
    const turnsLeft = modifier === 'uturn' ? driving_side === 'right' : modifier.endsWith('left');
    if (isRoundabout ? driving_side === 'left' : !special && turnsLeft) picture.style.transform = 'scaleX(-1)';
    return picture;
}

/**
 * @param {import('./api.js').Route} route
 * @param {import('./view.js').View} view
 * @param {L.LayerGroup} layer
 */
export function directions(route, view, layer) {
    const look = { radius: 7, weight: 3, color: '#1f2430', fillColor: '#fff', fillOpacity: 1, interactive: false };
    const spot = L.circleMarker([0, 0], look);
    const unmark = () => layer.removeLayer(spot);
    const rows = route.legs.flatMap((leg) => leg.steps).map((step) => {
        const at = view.place(step.maneuver.location);
        const mark = () => layer.addLayer(spot.setLatLng(at));
        const goThere = () => {
            mark();
            view.map.setView(at, Math.max(view.map.getZoom(), 17));
        };
        const button = element(
            'button',
            { onclick: goThere, onfocus: mark, onblur: unmark, onmouseenter: mark, onmouseleave: unmark },
            iconOf(step),
            element('span', {}, step.maneuver.instruction),
            element('small', {}, step.distance > 0 ? spokenLength(step.distance) : ''),
        );
        return element('li', {}, button);
    });
    return element('ol', { className: 'steps', ariaLabel: 'Directions' }, ...rows);
}
