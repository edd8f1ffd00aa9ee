// GPS traces as GPX, GeoJSON or CSV. The file stays in the browser; only its points go to the server.

/**
 * @typedef {object} Reading
 * @property {import('./api.js').Position} position
 * @property {number} seconds NaN if there is no time.
 */

function numberIn(/** @type {unknown} */ cell) {
    return Number(String(cell ?? '').replace(',', '.').trim() || NaN);
}

/** @type {(where: string, lon: unknown, lat: unknown, time: unknown) => Reading} */
function reading(where, lon, lat, time) {
    const [east, north, number] = [lon, lat, time].map(numberIn);
    if (!(Math.abs(east) <= 180 && Math.abs(north) <= 90)) throw new Error(`${where} has no latitude and longitude.`);
    const written = /^\s*\d{4}/.test(String(time)) ? Date.parse(String(time).trim()) / 1000 : NaN;
    const seconds = Number.isNaN(number) ? written : number / (number > 1e11 ? 1000 : 1);
    return { position: [east, north], seconds };
}

function readGpx(/** @type {string} */ text) {
    const gpx = new DOMParser().parseFromString(text, 'application/xml');
    if (gpx.querySelector('parsererror')) throw new Error('its XML is damaged or cut short.');
    let count = 0;
    const pointsOf = (/** @type {Element} */ parent, /** @type {string} */ name) =>
        [...parent.querySelectorAll(name)].map((point) => {
            const [lon, lat] = ['lon', 'lat'].map((axis) => point.getAttribute(axis));
            return reading(`point ${++count}`, lon, lat, point.querySelector('time')?.textContent);
        });
    for (const [part, name] of [['trkseg', 'trkpt'], ['rte', 'rtept'], ['gpx', 'wpt']]) {
        const parts = [...gpx.querySelectorAll(part)].map((parent) => pointsOf(parent, name));
        if (count > 0) return parts;
    }
    return [];
}

function readGeoJson(/** @type {string} */ text) {
    const root = JSON.parse(text);
    /** @type {Reading[][]} */
    const lines = [];
    const points = [];
    let count = 0;
    /** @type {(positions: unknown[][], times?: unknown[]) => Reading[]} */
    const lineOf = (positions, times) =>
        positions.map((at, i) => reading(`point ${++count}`, at?.[0], at?.[1], times?.[i]));
    for (const { geometry, properties, ...bare } of root.features ?? [root]) {
        const { type, coordinates = [] } = geometry ?? bare;
        const given = properties ?? {};
        const times = given.coordinateProperties?.times ?? given.coordTimes ?? given.times ?? given.timestamps;
        if (type === 'Point') points.push(...lineOf([coordinates], [given.time ?? given.timestamp]));
        if (type === 'LineString' || type === 'MultiPoint') lines.push(lineOf(coordinates, times));
        if (type !== 'MultiLineString') continue;
        for (const [i, line] of coordinates.entries()) lines.push(lineOf(line, times?.[i]));
    }
    return lines.length > 0 ? lines : [points];
}

function readCsv(/** @type {string} */ text) {
    const lines = text.split(/\r\n?|\n/);
    const separator = [';', '\t'].find((mark) => lines[0].includes(mark)) ?? ',';
    const outsideQuotes = new RegExp(`${separator}(?=(?:[^"]*"[^"]*")*[^"]*$)`);
    const unquoted = (/** @type {string} */ cell) => cell.replaceAll('"', '').trim();
    const [header, ...rows] = lines.map((line) => line.split(outsideQuotes).map(unquoted));
    const names = [/^(lon|lng|long|longitude)$/i, /^lat(itude)?$/i, /^(time|timestamp|datetime|seconds)$/i];
    const [lon, lat, time] = names.map((name) => header.findIndex((cell) => name.test(cell)));
    if (lon < 0 || lat < 0) throw new Error('it is neither GPX, GeoJSON, nor CSV that starts with the header lat,lon.');
    return [
        rows.flatMap((row, i) => (row.some(Boolean) ? reading(`line ${i + 2}`, row[lon], row[lat], row[time]) : [])),
    ];
}

/** @returns {Reading[][]} Each track or segment. */
export function readTrace(/** @type {string} */ content) {
    const text = content.trim();
    if (!text) throw new Error('it is empty.');
    const parts = ({ '<': readGpx, '{': readGeoJson }[text[0]] ?? readCsv)(text).filter((part) => part.length > 0);
    if (parts.flat().length < 2) throw new Error('a trace needs at least 2 points.');
    return parts;
}
