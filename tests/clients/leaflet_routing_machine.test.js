import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { after, before, test } from 'node:test';

import { JSDOM } from 'jsdom';

import { startServer } from '../support/server.js';

const points = [[60.1665, 24.9403], [60.1690, 24.9515], [60.1720, 24.9480]];
let server;
let window;

before(async () => {
    server = await startServer();
    // The page has another origin than the server, so jsdom's XMLHttpRequest holds the answers to CORS.
    ({ window } = new JSDOM('', { url: 'http://127.0.0.1/', runScripts: 'outside-only' }));
    for (const library of ['leaflet', 'leaflet-routing-machine']) {
        window.eval(readFileSync(createRequire(import.meta.url).resolve(library), 'utf8'));
    }
});

after(() => {
    window.close();
    return server.stop();
});

const makeRouter = (options) => window.L.Routing.osrmv1({ serviceUrl: `${server.url}route/v1`, ...options });

function route(router, stops, options) {
    const waypoints = stops.map((at) => window.L.Routing.waypoint(window.L.latLng(...at)));
    return new Promise((resolve, reject) => {
        router.route(waypoints, (error, routes) => (error ? reject(error) : resolve(routes)), null, options);
    });
}

for (const profile of ['driving', 'cycling', 'walking']) {
    test(`draws and describes a route for ${profile}`, async () => {
        const [best] = await route(makeRouter({ profile }), points.slice(0, 2));
        const line = best.coordinates;
        const metres = line.slice(1).reduce((sum, at, i) => sum + at.distanceTo(line[i]), 0);
        assert.ok(Math.abs(metres / best.summary.totalDistance - 1) < 0.03);
        assert.ok(line[0].distanceTo(points[0]) < 50 && line.at(-1).distanceTo(points[1]) < 50);
        assert.ok(best.summary.totalTime > 60);
        assert.match(best.instructions[0].text, /^Head /);
        assert.equal(best.instructions.at(-1).type, 'DestinationReached');
    });
}

test('routes through a via point, and again with the hints that it kept', async () => {
    const router = makeRouter();
    const [first] = await route(router, points);
    assert.equal(first.waypointIndices.length, 3);
    assert.equal(first.instructions.filter(({ type }) => type === 'WaypointReached').length, 1);
    assert.match(first.name, /katu/);
    const [second] = await route(router, points);
    assert.deepEqual(second.summary, first.summary);
});

test('gets the bare line that it shows while a point is dragged', async () => {
    const [best] = await route(makeRouter(), points.slice(0, 2), { geometryOnly: true, simplifyGeometry: true });
    assert.ok(best.coordinates.length > 2);
});

test('can read the error for a point off the map', async () => {
    await assert.rejects(route(makeRouter(), [points[0], [0, 0]]), ({ target }) => {
        return target.status === 400 && JSON.parse(target.responseText).code === 'NoSegment';
    });
});
