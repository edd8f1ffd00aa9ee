// Isochrones: how far one gets from a point in so many minutes.

import { checkbox, textField } from './controls.js';
import { legend, noticeList } from './dom.js';

const MINUTES = '5,10,15';

/** From green for the nearest to red for the farthest. */
function colourOf(/** @type {number} */ index, /** @type {number} */ count) {
    return `hsl(${150 * (1 - index / Math.max(count - 1, 1)) ** 1.6}, 70%, 42%)`;
}

/** @type {import('./main.js').Mode<import('./api.js').IsochroneAnswer>} */
export const isochroneMode = {
    name: 'isochrone',
    service: 'isochrone',
    mostPoints: 1,
    hint: () => 'Click the map to see how far one gets from there.',

    controls: (state) => [
        textField(state, 'minutes', 'Minutes', MINUTES),
        checkbox(state, 'towards', 'Towards the point'),
    ],

    options: (state) => ({
        minutes: (state.get('minutes') || MINUTES).replaceAll(' ', ''),
        ...(state.get('towards') === '1' && { direction: 'to' }),
    }),

    show({ features, notices }, { view, layer, areas }) {
        const contours = features
            .filter(({ geometry }) => geometry.type === 'MultiPolygon')
            .sort((a, b) => a.properties.minutes - b.properties.minutes);
        const bounds = L.latLngBounds([]);
        /** @type {L.LatLng[][]} */
        let nearer = [];
        const entries = contours.map(({ geometry, properties }, index) => {
            const colour = colourOf(index, contours.length);
            const rings = geometry.coordinates.flat().map((ring) => view.line(ring));
            const look = { renderer: areas, color: colour };
            // The nearer contour is a hole in this one, so that their colours do not mix.
            const band = L.polygon([...rings, ...nearer], { ...look, stroke: false, fillOpacity: 0.25 });
            layer.addLayer(band).addLayer(L.polyline(rings, { ...look, weight: 1.5 }));
            if (rings.length > 0) bounds.extend(band.getBounds());
            nearer = rings;
            return { colour, text: `Within ${properties.minutes} min` };
        });
        view.fitIfWanted(bounds);
        return [legend(entries), noticeList(notices)];
    },
};
