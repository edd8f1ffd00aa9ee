// Reads the lines of a Mapbox vector tile, as /tiles writes them.

/**
 * @typedef {{x: number, y: number}} Pixel
 * @typedef {{properties: Record<string, string | undefined>, lines: Pixel[][]}} Feature
 */

class Reader {
    /** @param {Uint8Array} bytes */
    constructor(bytes) {
        this.bytes = bytes;
        this.at = 0;
    }

    get done() {
        return this.at >= this.bytes.length;
    }

    varint() {
        let value = 0;
        for (let scale = 1; ; scale *= 128) {
            const byte = this.bytes[this.at++];
            value += (byte & 127) * scale;
            if (!(byte & 128)) return value;
        }
    }

    zigzag() {
        const value = this.varint();
        return (value >>> 1) ^ -(value & 1);
    }
}

/** A message's fields by number: its strings and messages in `parts`, and its integers in `numbers`. */
function readMessage(/** @type {Uint8Array} */ bytes) {
    /** @type {Uint8Array[][]} */
    const parts = [];
    /** @type {number[]} */
    const numbers = [];
    for (const reader = new Reader(bytes); !reader.done; ) {
        const key = reader.varint();
        const value = reader.varint();
        if ((key & 7) === 2) (parts[key >> 3] ??= []).push(bytes.subarray(reader.at, (reader.at += value)));
        else numbers[key >> 3] = value;
    }
    return { parts, numbers };
}

function readLines(/** @type {Uint8Array} */ bytes, /** @type {number} */ scale) {
    const MOVE_TO = 1;
    /** @type {Pixel[][]} */
    const lines = [];
    let x = 0;
    let y = 0;
    for (const reader = new Reader(bytes); !reader.done; ) {
        const command = reader.varint();
        if ((command & 7) === MOVE_TO) lines.push([]);
        for (let count = command >> 3; count > 0; count--) {
            x += reader.zigzag();
            y += reader.zigzag();
            lines[lines.length - 1].push({ x: x * scale, y: y * scale });
        }
    }
    return lines;
}

/**
 * @param {Uint8Array} bytes
 * @param {number} side The tile's width in pixels.
 * @returns {Feature[]}
 */
export function readTile(bytes, side) {
    const decoder = new TextDecoder();
    return (readMessage(bytes).parts[3] ?? []).flatMap((layerBytes) => {
        const { parts, numbers } = readMessage(layerBytes);
        const [, , features, keyBytes, valueBytes] = parts;
        const keys = keyBytes.map((key) => decoder.decode(key));
        const values = valueBytes.map((value) => decoder.decode(readMessage(value).parts[1][0]));
        return features.map((feature) => {
            const [, , [tags], , [geometry]] = readMessage(feature).parts;
            /** @type {Feature['properties']} */
            const properties = {};
            for (const reader = new Reader(tags); !reader.done; ) {
                properties[keys[reader.varint()]] = values[reader.varint()];
            }
            return { properties, lines: readLines(geometry, side / numbers[5]) };
        });
    });
}
