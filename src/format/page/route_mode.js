// Routes: the best one and its alternatives, with directions for the one that is chosen.

import { checkbox } from './controls.js';
import { directions } from './directions.js';
import { element, noticeList } from './dom.js';
import { showSearchSpace } from './search_space.js';
import { formatPoint } from './state.js';
import { spokenDuration, spokenLength } from './words.js';

/** @typedef {import('./api.js').RouteAnswer} RouteAnswer */

/** Where among the points one belongs that is put on the line at `at`. */
function viaIndex(/** @type {L.LatLng[]} */ line, /** @type {L.LatLng[]} */ stops, /** @type {L.LatLng} */ at) {
    /** @type {(point: L.LatLng, from: number) => number} */
    const nearestSegment = (point, from) => {
        const flat = L.CRS.EPSG3857.project.bind(L.CRS.EPSG3857);
        let [best, least] = [from, Infinity];
        for (let i = from; i + 1 < line.length; i++) {
            const gap = L.LineUtil.pointToSegmentDistance(flat(point), flat(line[i]), flat(line[i + 1]));
            if (gap < least) [best, least] = [i, gap];
        }
        return best;
    };
    const segment = nearestSegment(at, 0);
    let index = 1;
    for (let reached = 0; index < stops.length - 1; index++) {
        reached = nearestSegment(stops[index], reached);
        if (reached >= segment) break;
    }
    return index;
}

/** @type {import('./main.js').Mode<RouteAnswer>} */
export const routeMode = {
    name: 'route',
    service: 'route',
    mostPoints: Infinity,
    hint: (index) => {
        if (index === 0) return 'Click the map to place the start.';
        return 'Click the map to place the next point. Pins can be dragged, and a click on the route adds a via point.';
    },

    controls: (state) => [
        checkbox(state, 'alternatives', 'Alternatives'),
        checkbox(state, 'turn', 'Turn at via points'),
        checkbox(state, 'search', 'A* search space'),
    ],

    options: (state) => ({
        geometries: 'geojson',
        overview: 'full',
        steps: 'true',
        instructions: 'true',
        ...(state.get('alternatives') === '1' && state.pointTexts.length === 2 && { alternatives: '2' }),
        ...(state.get('turn') === '1' && { continue_straight: 'false' }),
        ...(state.get('search') === '1' && { trace: 'true' }),
    }),

    show({ routes, waypoints, search }, scene) {
        const { state, view, layer, points } = scene;
        const chosen = routes[Number(state.get('route'))] ?? routes[0];
        const choose = (/** @type {number} */ index) => state.set({ route: index ? String(index) : '' });
        const stops = waypoints.map(({ location }) => view.place(location));
        const bounds = L.latLngBounds(stops);

        for (const route of [...routes.filter((other) => other !== chosen), chosen]) {
            const line = view.line(route.geometry.coordinates);
            const [casing, fill] = route === chosen ? ['#12408f', '#2f7bf5'] : ['#6b7c99', '#b4c6e4'];
            const className = route === chosen ? 'route' : 'alternative';
            const drawn = L.featureGroup([
                L.polyline(line, { color: casing, weight: 8, bubblingMouseEvents: false }),
                L.polyline(line, { color: fill, weight: 5, bubblingMouseEvents: false, className }),
            ]);
            drawn.on('click', ({ latlng }) => {
                if (route === chosen) state.splicePoints(viaIndex(line, stops, latlng), 0, formatPoint(latlng));
                else choose(routes.indexOf(route));
            });
            layer.addLayer(drawn);
            bounds.extend(drawn.getBounds());
        }
        points.forEach(({ lat, lng }, i) => {
            const toRoad = [view.place([lng, lat]), stops[i]];
            layer.addLayer(L.polyline(toRoad, { color: '#475063', weight: 3, dashArray: '1 6', interactive: false }));
            bounds.extend(toRoad[0]);
        });
        view.fitIfWanted(bounds);

        const choices = routes.map((route, index) => {
            const via = route.legs.map((leg) => leg.summary).filter(Boolean).join(', ');
            return element(
                'button',
                {
                    type: 'button',
                    id: `route-${index}`,
                    className: 'choice',
                    ariaPressed: String(route === chosen),
                    onclick: () => choose(index),
                },
                element('strong', {}, spokenDuration(route.duration)),
                ` ${spokenLength(route.distance)}`,
                element('small', {}, via && `via ${via}`),
            );
        });
        const notices = [...(chosen.notices ?? [])];
        if (state.get('alternatives') === '1' && routes.length === 1) {
            notices.push(points.length > 2 ? 'A route with via points has no alternatives.' : 'No good alternative.');
        }
        return [
            ...choices,
            ...showSearchSpace(search, scene),
            noticeList(notices),
            directions(chosen, view, layer),
        ];
    },
};
