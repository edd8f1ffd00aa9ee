// A headless Chromium whose every page is watched for errors and for requests that leave the server.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after } from 'node:test';
import { chromium } from 'playwright-core';

const PATIENCE_MS = 120_000;

const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
    args: ['--disable-gpu', '--disable-quic'],
});
after(() => browser.close());

/** Opens the page for one test. */
export async function openPage(t, origin, hash = '', options = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    page.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('request', (request) => request.url().startsWith(`${origin}/`) || faults.push(request.url()));
    page.on('console', (line) => /Content.Security.Policy/.test(line.text()) && faults.push(line.text()));
    t.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
    });
    // A canvas does not tell what was written on it.
    await page.addInitScript(() => {
        const { prototype } = CanvasRenderingContext2D;
        const { fillText } = prototype;
        globalThis.labels = [];
        prototype.fillText = function (...parts) {
            globalThis.labels.push(parts[0]);
            fillText.apply(this, parts);
        };
    });
    await page.goto(`${origin}/#${hash}`);
    return page;
}

export function untilLabelled(page, text) {
    return until(() => page.evaluate((wanted) => globalThis.labels.includes(wanted), text), `the label ${text}`);
}

export async function until(look, what) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
        const found = await look();
        if (found) return found;
        await new Promise((resume) => setTimeout(resume, 20));
    }
    assert.fail(`never saw ${what}`);
}

/** A value in the URL, once it passes the check. */
export function fromUrl(page, name, check = Boolean) {
    return until(async () => {
        const value = new URLSearchParams(new URL(page.url()).hash.slice(1)).get(name);
        return value && check(value) && value;
    }, `${name} in the URL`);
}

export async function middleOf(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
}

/** Where on the screen a drawn line is, that share of the way along it. */
export function alongLine(locator, share) {
    return locator.evaluate((path, part) => {
        const { x, y } = path.getPointAtLength(path.getTotalLength() * part).matrixTransform(path.getScreenCTM());
        return [x, y];
    }, share);
}

export function paintedPixels(page, pane) {
    return page.locator(`.leaflet-${pane}-pane canvas`).evaluateAll((canvases) =>
        canvases
            .map((canvas) => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data)
            .reduce((sum, bytes) => sum + new Uint32Array(bytes.buffer).filter(Boolean).length, 0),
    );
}
