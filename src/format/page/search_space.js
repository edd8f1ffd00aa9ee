// The roads that A* looked at before it knew the best route.

import { decodePolyline } from './api.js';
import { element, legend } from './dom.js';

const counted = (/** @type {number} */ count) => count.toLocaleString('en');

/**
 * @param {import('./api.js').Search} search
 * @param {import('./main.js').Scene} scene
 * @returns {HTMLElement[]} What the panel says of it.
 */
export function showSearchSpace({ trace, settled }, { view, layer, areas }) {
    if (!trace) return [];
    const sides = [
        { encoded: trace.forward, colour: '#1f9d63', from: 'the start' },
        { encoded: trace.backward, colour: '#e2513f', from: 'the destination' },
    ];
    const entries = sides.map(({ encoded, colour, from }) => {
        const lines = encoded.map((line) => view.line(decodePolyline(line)));
        const weight = lines.length > 2000 ? 1.5 : 3;
        layer.addLayer(L.polyline(lines, { renderer: areas, color: colour, weight, opacity: 0.75 }));
        return { colour, text: `${counted(lines.length)} roads searched from ${from}` };
    });
    if (trace.forward.length + trace.backward.length >= settled) return [legend(entries)];
    return [legend(entries), element('p', { className: 'hint' }, `An even sample of all ${counted(settled)}.`)];
}
