// Matching: the roads that a GPS trace followed.

import { element, legend, noticeList } from './dom.js';
import { spokenLength } from './words.js';

const COLOURS = { route: '#2f7bf5', matched: '#1f2430', outlier: '#e8590c' };

/** @type {File | Error | undefined} The server reads it. */
let file;
let isNew = false;

/** @type {import('./main.js').Mode<import('./api.js').MatchAnswer>} */
export const matchMode = {
    name: 'match',
    service: 'match',
    mostPoints: 0,
    hint: () => 'Choose a GPS trace (GPX, GeoJSON or CSV) to see the roads that it followed.',

    controls(state, { body_bytes }) {
        const field = element('input', { type: 'file', accept: '.gpx,.geojson,.json,.csv,.tsv,.txt' });
        field.onchange = () => {
            file = field.files?.[0];
            // A browser that is still sending may not see the server's own refusal.
            if (file && file.size > body_bytes) {
                const advice = "Shorten it, or raise the server's --max-body.";
                file = new Error(`${file.name} is over the limit of ${body_bytes} bytes. ${advice}`);
            }
            isNew = true;
            state.set({});
        };
        return [element('label', {}, 'Trace', field)];
    },

    options: () => ({ geometries: 'geojson', overview: 'full', thin: 'true' }),

    body() {
        if (file instanceof Error) throw file;
        return file;
    },

    show({ matchings, tracepoints, trace }, { view, layer, areas }) {
        const bounds = L.latLngBounds([]);
        const rows = matchings.map(({ geometry, distance, confidence, ways }) => {
            const line = L.polyline(view.line(geometry.coordinates), {
                color: COLOURS.route, weight: 5, opacity: 0.8, interactive: false, className: 'route',
            });
            layer.addLayer(line);
            bounds.extend(line.getBounds());
            return element(
                'button',
                { type: 'button', className: 'choice', onclick: () => view.map.fitBounds(line.getBounds()) },
                element('strong', {}, spokenLength(distance)),
                ` confidence ${confidence.toFixed(2)}`,
                element('small', {}, `${ways.length} OSM ways`),
            );
        });
        trace.coordinates.forEach((position, i) => {
            const [fillColor, radius] = tracepoints[i] ? [COLOURS.matched, 2.5] : [COLOURS.outlier, 4];
            const look = { renderer: areas, radius, fillColor, fillOpacity: 1, stroke: false, interactive: false };
            layer.addLayer(L.circleMarker(view.place(position), look));
        });
        view.wantsFit ||= isNew;
        isNew = false;
        view.fitIfWanted(bounds);

        const matched = tracepoints.filter(Boolean).length;
        const notices = matchings.flatMap((matching) => matching.notices ?? []);
        const total = trace.total_points;
        if (total > tracepoints.length) notices.push(`The trace was thinned from ${total} points.`);
        return [
            ...rows,
            legend([
                { colour: COLOURS.matched, text: `${matched} matched` },
                { colour: COLOURS.outlier, text: `${tracepoints.length - matched} not matched` },
            ]),
            noticeList([...new Set(notices)]),
        ];
    },
};
