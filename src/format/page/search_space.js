// The roads that A* looked at before it knew the best route.

import { legend } from './dom.js';

const SIDES = [
    { direction: 'forward', colour: '#2a9d6a', from: 'the start' },
    { direction: 'backward', colour: '#e8743b', from: 'the destination' },
];

/**
 * @param {import('./api.js').TraceStep[]} trace
 * @param {import('./main.js').Scene} scene
 */
export function showSearchSpace(trace, { view, layer, areas }) {
    const entries = SIDES.map(({ direction, colour, from }) => {
        const lines = trace.filter((step) => step.direction === direction).map((step) => view.line(step.line));
        layer.addLayer(L.polyline(lines, { renderer: areas, color: colour, weight: 2.5, opacity: 0.8 }));
        return { colour, text: `${lines.length.toLocaleString('en')} roads searched from ${from}` };
    });
    return legend(entries);
}
