// Every kind of work at once on several threads. It finds most under ThreadSanitizer, which ends the server at a race.

import assert from 'node:assert/strict';
import { copyFileSync, renameSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { startServer } from '../support/server.js';

const CLIENTS = 6;

const spot = (i) => `${(24.941 + ((i * 37) % 100) / 1e4).toFixed(4)},${(60.166 + ((i * 61) % 100) / 1e4).toFixed(4)}`;
const spots = (count) => Array.from({ length: count }, (_, i) => spot(i)).join(';');
const two = '24.9403,60.1665;24.9515,60.169';
const ring = [[24.945, 60.167], [24.947, 60.167], [24.946, 60.168], [24.945, 60.167]];
const area = encodeURIComponent(JSON.stringify({ type: 'Polygon', coordinates: [ring] }));

/** Each is a path, and perhaps a body. */
async function requestsFor(url) {
    const { routes } = await (await fetch(`${url}route/v1/car/${two}?geometries=geojson&overview=full`)).json();
    const line = routes[0].geometry.coordinates;
    const routeOptions = [
        'steps=true&instructions=true', 'alternatives=2', 'overview=false', 'algorithm=astar', 'algorithm=dijkstra',
        'shortest=true', 'trace=true', 'height=4', 'depart=2027-03-01T08:15', `avoid_area=${area}`,
    ];
    // Each of these gets an index in memory, and there are more of them than a profile keeps.
    const indexed = ['shortest=true', 'exclude=tunnel', 'exclude=unpaved', 'height=4', 'weight=30'];
    return [
        ...routeOptions.map((options) => [`route/v1/car/${two}?${options}`]),
        ...indexed.map((options) => [`table/v1/car/${spots(15)}?${options}`]),
        [`table/v1/foot/${spots(15)}?shortest=true`],
        [`route/v1/bike/${spots(12)}?annotations=true`],
        [`table/v1/foot/${spots(5)}`],
        [`table/v1/car/${spots(60)}?annotations=duration,distance&fallback_speed=5`],
        [`table/v1/car/${spots(4)}?depart=2027-03-01T08:15`],
        [`trip/v1/foot/${spots(5)}`],
        [`trip/v1/foot/${spots(25)}`],
        [`nearest/v1/bike/${spot(1)}?number=5`],
        [`isochrone/v1/foot/${spot(2)}?minutes=2,4`],
        [`isochrone/v1/car/${spot(3)}?minutes=1&direction=to&streets=true&height=4`],
        [`explain/v1/car/${two}`],
        [`match/v1/car/${line.slice(0, 8).join(';')}`],
        ['match/v1/car', JSON.stringify({ coordinates: line, hints: ' '.repeat(100_000) })],
        ['match/v1/car/file', `lon,lat\n${line.join('\n')}`],
        ['tiles/9/291/148.mvt'],
        ['tiles/14/9327/4742.mvt'],
        ['info'],
        [''],
    ];
}

/** The answer, less what depends on whether an index has been built yet. */
async function ask(url, [path, body]) {
    const response = await fetch(url + path, body ? { method: 'POST', body } : {});
    const text = await response.text();
    assert.equal(response.status, 200, `${path}: ${text}`);
    return text.replace(/"algorithm":"\w+","settled":\d+/, '');
}

function abandon(url) {
    const socket = connect(new URL(url).port, '127.0.0.1').on('error', () => {});
    socket.write(`GET /table/v1/foot/${spots(900)}?algorithm=dijkstra HTTP/1.1\r\n\r\n`);
    return sleep(300).then(() => socket.destroy());
}

test('answers stay the same under load, while the map is replaced and while the server stops', async (t) => {
    const server = await startServer(undefined, ['--threads', '4', '--log', 'requests']);
    t.after(server.stop);
    const { url, map } = server;
    const requests = await requestsFor(url);
    const answers = new Map();
    let count = 0;
    let isStopping = false;

    // Clients go in pairs, so that two threads often want the same thing for the first time.
    const client = async (_, number) => {
        for (let i = 11 * (number >> 1); ; ++i, ++count) {
            const request = requests[i % requests.length];
            const answer = await ask(url, request).catch((error) => {
                if (!isStopping || error instanceof assert.AssertionError) throw error;
            });
            if (answer === undefined) return;
            if (!answers.has(request)) answers.set(request, answer);
            assert.equal(answer, answers.get(request), request[0]);
        }
    };
    const metric = async (name) => Number((await ask(url, ['metrics'])).split(`\n${name} `)[1]?.split('\n')[0] ?? 0);
    const until = async (condition) => {
        while (!(await condition())) await sleep(50);
    };
    const untilARoundIsDone = () => {
        const enough = count + CLIENTS * requests.length;
        return until(async () => (await ask(url, ['health'])) && count > enough);
    };
    const operator = async () => {
        await untilARoundIsDone();
        copyFileSync(map, `${map}.sound`);
        writeFileSync(map, 'damaged');
        await until(() => metric('osmroute_maps_refused_total'));
        for (const round of [1, 2, 3]) {
            copyFileSync(`${map}.sound`, `${map}.new`);
            renameSync(`${map}.new`, map);
            await abandon(url);
            await until(async () => (await metric('osmroute_maps_taken_total')) >= round);
            await untilARoundIsDone();
        }
        await until(() => metric('osmroute_requests_total{endpoint="table",status="499"}'));
        isStopping = true;
        await Promise.all([abandon(url), sleep(100).then(server.stop)]);
    };
    await Promise.all([operator(), ...Array.from({ length: CLIENTS }, client)]);
    assert.equal(answers.size, requests.length);
});
