// Matching: the roads that a GPS trace followed.

import { element, legend, noticeList } from './dom.js';
import { readTrace } from './trace_file.js';
import { spokenLength } from './words.js';

/** What a server takes by default. A longer trace is thinned evenly. */
const MOST_POINTS = 20_000;
const COLOURS = { route: '#2f7bf5', matched: '#1f2430', outlier: '#e8590c' };

/** @type {ReturnType<typeof prepare> | Error | undefined} */
let trace;

function prepare(/** @type {import('./trace_file.js').Reading[][]} */ parts) {
    const all = parts.flatMap((part, number) => part.map((reading) => ({ ...reading, number })));
    const kept = all.filter((_, i) => i % Math.ceil(all.length / MOST_POINTS) === 0);
    const isTimed = kept.every(({ seconds }) => Number.isFinite(seconds));
    const breaks = kept.flatMap(({ number }, i) => (i > 0 && number !== kept[i - 1].number ? i : []));
    const body = JSON.stringify({
        coordinates: kept.map(({ position }) => position.map((degrees) => Number(degrees.toFixed(6)))),
        timestamps: isTimed ? kept.map(({ seconds }) => seconds) : null,
        breaks: breaks.length > 0 ? breaks : null,
        geometries: 'geojson',
        overview: 'full',
    });
    return { positions: kept.map(({ position }) => position), total: all.length, body, isNew: true };
}

/** @type {import('./main.js').Mode<import('./api.js').MatchAnswer>} */
export const matchMode = {
    name: 'match',
    service: 'match',
    mostPoints: 0,
    hint: () => 'Choose a GPS trace (GPX, GeoJSON or CSV) to see the roads that it followed.',

    controls(state) {
        const field = element('input', { type: 'file', accept: '.gpx,.geojson,.json,.csv,.tsv,.txt' });
        field.onchange = async () => {
            const file = field.files?.[0];
            try {
                trace = file && prepare(readTrace(await file.text()));
            } catch (error) {
                trace = new Error(`Cannot read ${file?.name}: ${/** @type {Error} */ (error).message}`);
            }
            state.set({});
        };
        return [element('label', {}, 'Trace', field)];
    },

    options: () => ({}),

    body() {
        if (trace instanceof Error) throw trace;
        return trace?.body;
    },

    show({ matchings, tracepoints }, { view, layer, areas }) {
        if (!trace || trace instanceof Error) return [];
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
        trace.positions.forEach((position, i) => {
            const [fillColor, radius] = tracepoints[i] ? [COLOURS.matched, 2.5] : [COLOURS.outlier, 4];
            const look = { renderer: areas, radius, fillColor, fillOpacity: 1, stroke: false, interactive: false };
            layer.addLayer(L.circleMarker(view.place(position), look));
        });
        view.wantsFit ||= trace.isNew;
        trace.isNew = false;
        view.fitIfWanted(bounds);

        const matched = tracepoints.filter(Boolean).length;
        const notices = matchings.flatMap((matching) => matching.notices ?? []);
        if (trace.total > tracepoints.length) notices.push(`The trace was thinned from ${trace.total} points.`);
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
