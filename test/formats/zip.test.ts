import { join } from 'node:path';
import fc from 'fast-check';
import { strToU8, Zip, ZipDeflate, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Malformed } from '../../src/formats/bytes/malformed.ts';
import { unzip, zipParts } from '../../src/formats/bytes/zip.ts';
import { parseZippedXml, RUN_LIMIT } from '../../src/formats/bytes/zipped-xml.ts';
import { scratch } from '../support/scratch.ts';

const partsOf = (archive) => zipParts(join(scratch({ 'a.zip': archive }), 'a.zip'));
const textOf = (part) => Buffer.concat([...unzip(part)]).toString();
const TEXT = Array.from({ length: 9000 }, (_, i) => `猫${i * i}`).join();

test.each([0, 6])('unpacks each part, at level %i', (level) => {
  const parts = partsOf(zipSync({ 空: strToU8(''), 'a/b.xml': strToU8(TEXT) }, { level }));
  expect([...parts].map(([name, part]) => [name, textOf(part)])).toEqual([
    ['空', ''],
    ['a/b.xml', TEXT],
  ]);
});

test('reads an archive that was written as a stream, with its sizes after the data', () => {
  const pieces = [];
  const zip = new Zip((_, piece) => pieces.push(piece));
  const part = new ZipDeflate('a');
  zip.add(part);
  part.push(strToU8(TEXT), true);
  zip.end();
  expect(textOf(partsOf(Buffer.concat(pieces)).get('a'))).toBe(TEXT);
});

test('reads ZIP64', () => {
  // As Python's zipfile writes it.
  const archive =
    'UEsDBC0AAAAIAAAAIQAQst6F//////////8BABQAYQEAEAADAAAAAAAAAAUAAAAAAAAAe96zGgBQSwECLQMtAAAACAAAACEAELLehf//////////AQAUAAAAAAAAAAAAgAEAAAAAYQEAEAADAAAAAAAAAAUAAAAAAAAAUEsGBiwAAAAAAAAALQAtAAAAAAAAAAAAAQAAAAAAAAABAAAAAAAAAEMAAAAAAAAAOAAAAAAAAABQSwYHAAAAAHsAAAAAAAAAAQAAAFBLBQYAAAAAAQABAEMAAAA4AAAAAAA=';
  expect(textOf(partsOf(Buffer.from(archive, 'base64')).get('a'))).toBe('猫');
});

test('refuses a large part before unpacking it, and one that understates its size at once', () => {
  const part = partsOf(zipSync({ a: new Uint8Array(3 * 2 ** 20) })).get('a');
  expect(() => unzip(part, 2 ** 21).next()).toThrow(/\(a\) unpacks to more than 2 MB/);
  expect(() => unzip({ ...part, bytes: 100 }).next()).toThrow(/damaged/);
});

test('stops at a text that never ends', () => {
  const part = partsOf(zipSync({ a: strToU8(`<a>${'x'.repeat(3 * RUN_LIMIT)}`) }, { level: 1 })).get('a');
  expect(() => [...parseZippedXml(part, { open() {}, close() {} })]).toThrow(/four million characters/);
});

test('a damaged archive gives the true text or says that it is damaged', () => {
  const text = TEXT.slice(0, 200);
  const archive = zipSync({ a: strToU8(text) }, { mtime: new Date(2020, 0, 1) });
  fc.assert(
    fc.property(fc.nat(archive.length - 1), fc.nat(255), fc.boolean(), (at, byte, cutShort) => {
      const damaged = cutShort ? archive.subarray(0, at) : archive.with(at, byte);
      let texts;
      try {
        texts = [...partsOf(damaged).values()].map(textOf);
      } catch (error) {
        return error instanceof Malformed;
      }
      return texts.every((found) => found === text);
    }),
    { seed: 1, numRuns: 200 },
  );
});
