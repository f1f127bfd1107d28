import { digest } from '../../book/digest.js';
import type { Memo } from '../../book/resources.js';
import type { SetUnit } from '../assembly/paginate.js';
import type { HouseStyle } from '../house-style.js';
import type { Unit } from '../matter/plan.js';
import { type Loaded, setUnit, type UnitLayout } from '../set-unit.js';
import { detach, reattach } from './detach.js';
import { deserializeLayout, serializeLayout } from './serialize.js';

/** Layouts in memory, by key. Each call to `setUnits` leaves in it only those that it used. */
export type LayoutCache = Map<string, UnitLayout>;

export interface CacheServices {
  memo: Memo;
  layouts?: LayoutCache;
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
  { memo, layouts = new Map(), progress }: CacheServices,
): Promise<SetUnit[]> {
  const { fonts } = loaded;
  const common = digest(JSON.stringify(house));
  const unused = new Set(layouts.keys());
  const set: SetUnit[] = [];
  for (const unit of units) {
    progress(set.length / units.length);
    const { environment } = fonts;
    const { json, sources, images } = detach(unit, loaded.images);
    const key = `layout ${digest(common + environment + JSON.stringify(images) + json)}`;
    const bytes = layouts.has(key) ? undefined : await memo.get(key);
    const cached = bytes ? deserializeLayout(bytes) : layouts.get(key);
    const layout = cached ?? setUnit(JSON.parse(json), house, loaded);
    // The first unit to consult this machine's fonts has a key that does not name them, so it is not cached.
    if (environment === fonts.environment) {
      layouts.set(key, layout);
      unused.delete(key);
      if (!cached && !memo.forgets) {
        if (memo.setLater) memo.setLater(key, () => serializeLayout(layout));
        else await memo.set(key, serializeLayout(layout));
      }
    }
    const diagnostics = layout.diagnostics.map((found) => ({ ...found, ...reattach(found, sources) }));
    set.push({ ...unit, layout: { ...layout, diagnostics }, sources });
  }
  for (const key of unused) layouts.delete(key);
  return set;
}
