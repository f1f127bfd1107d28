import { digest } from '../../book/digest.js';
import type { Id } from '../../book/nodes.js';
import { type Memo, setWhenIdle } from '../../book/resources.js';
import type { SetUnit } from '../assembly/paginate.js';
import type { HouseStyle } from '../house-style.js';
import type { Unit } from '../matter/plan.js';
import { type Loaded, setUnit, type UnitLayout } from '../set-unit.js';
import { type Detached, detach, reattach, sourcesIfSame } from './detach.js';
import { leaveLayouts, takeLayouts } from './last-layouts.js';
import { deserializeLayout, serializeLayout } from './serialize.js';

/** Layouts in memory, by the id of their section. Each call to `setUnits` leaves in it only those that it used. */
export type LayoutCache = Map<Id, HeldLayout>;

interface HeldLayout extends Pick<Detached, 'digest' | 'assets'> {
  unit: Unit;
  key: string;
  layout: UnitLayout;
}

export interface CacheServices {
  memo: Memo;
  layouts?: LayoutCache;
  lineage?: string;
  /** `fraction` runs from 0 to 1. */
  progress(fraction: number): void;
}

/**
 * Sets each unit, unless its layout is in memory or in the memo. The key is the arguments of `setUnit` as JSON, so a
 * Map, a RegExp or a function in `house` or a unit must follow from the plain data beside it, as `house.color` does.
 */
export async function setUnits(
  units: readonly Unit[],
  house: HouseStyle,
  loaded: Loaded,
  { memo, layouts = new Map(), lineage, progress }: CacheServices,
): Promise<SetUnit[]> {
  const { fonts } = loaded;
  const common = digest(JSON.stringify(house));
  const earlier = new Map(layouts);
  const byKey = takeLayouts(lineage);
  for (const { key, layout } of earlier.values()) byKey.set(key, layout);
  const set: SetUnit[] = [];
  layouts.clear();
  for (const unit of units) {
    progress(set.length / units.length);
    const { environment } = fonts;
    const { sources, copy, ...detached } = detachAfter(unit, earlier.get(unit.section.id));
    const images = detached.assets.map((asset) => loaded.images[asset]);
    const key = `layout ${digest(JSON.stringify([common, environment, images, detached.digest]))}`;
    const bytes = byKey.has(key) ? undefined : await memo.get(key);
    const cached = bytes ? deserializeLayout(bytes) : byKey.get(key);
    const layout = cached ?? setUnit(copy(), house, loaded);
    // The first unit to consult this machine's fonts has a key that does not name them, so it is not cached.
    if (environment === fonts.environment) {
      layouts.set(unit.section.id, { ...detached, unit, key, layout });
      if (!cached) await setWhenIdle(memo, key, () => serializeLayout(layout));
    }
    const diagnostics = layout.diagnostics.map((found) => ({ ...found, ...reattach(found, sources) }));
    set.push({ ...unit, layout: { ...layout, diagnostics }, sources });
  }
  const used = new Map(Array.from(layouts.values(), ({ key, layout }) => [key, layout]));
  if (lineage) await leaveLayouts(memo, lineage, used);
  return set;
}

function detachAfter(unit: Unit, held: HeldLayout | undefined): Detached {
  const sources = held && sourcesIfSame(unit, held.unit);
  if (!sources) return detach(unit);
  return { digest: held.digest, assets: held.assets, sources, copy: () => detach(unit).copy() };
}
