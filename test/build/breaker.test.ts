import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Breaker } from '../../src/build/breaker.js';

const tool = { name: 'Tool', version: '1', path: '/tool' };
const failed = { code: 'tool-failed', message: '' };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function after(...outcomes) {
  const breaker = new Breaker();
  for (const [book, error] of outcomes) breaker.record(tool, book, error);
  return breaker;
}

test('one bad book does not trip it, however many of its formats fail', () => {
  expect(after(['a', failed], ['a', failed], ['a', failed], ['a', failed]).refusal(tool)).toBeUndefined();
});

test('a success starts the count again', () => {
  expect(after(['a', failed], ['b', failed], ['c'], ['d', failed]).refusal(tool)).toBeUndefined();
});

test("faults that are not the tool's do not count", () => {
  const others = ['cancelled', 'io', 'input'].map((code) => [code, { code }]);
  expect(after(['a', failed], ['b', failed], ...others).refusal(tool)).toBeUndefined();
});

test('three books trip it for that tool; after the pause one job is a trial, which decides', () => {
  const breaker = after(['a', failed], ['b', { code: 'timeout' }], ['c', { code: 'crash' }]);
  expect(breaker.refusal(tool).code).toBe('circuit-open');
  expect(breaker.refusal({ ...tool, path: '/other' })).toBeUndefined();

  for (const trial of [failed, undefined]) {
    vi.advanceTimersByTime(29_000);
    expect(breaker.refusal(tool)).toBeDefined();
    vi.advanceTimersByTime(1000);
    expect(breaker.refusal(tool)).toBeUndefined();
    expect(breaker.refusal(tool)).toBeDefined();
    breaker.record(tool, 'd', trial);
  }
  expect([breaker.refusal(tool), breaker.refusal(tool)]).toEqual([undefined, undefined]);
});
