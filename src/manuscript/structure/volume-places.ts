// Volumes were written as books of their own, so two may use one id. A reference means that of its own volume.
import type { DraftVolume } from '../draft.js';
import { type Links, resolveLinks } from '../nodes/links.js';
import { createPlaces, type Places } from '../nodes/places.js';
import type { Reading } from '../nodes/scope.js';
import type { ParsedDocument } from '../tree/parse.js';

export interface VolumePlaces extends Places {
  /** The same places, where a name that is sought in all files is sought first in those of `volume`. */
  seenFrom(volume: DraftVolume | undefined): Places;
}

export function placesByVolume(all: Places): VolumePlaces {
  const byVolume = new Map<DraftVolume, Places>();
  const tablesOf = ({ source: { volume } }: ParsedDocument) => {
    if (!volume) return [all];
    const own = byVolume.get(volume) ?? createPlaces();
    byVolume.set(volume, own);
    return [all, own];
  };
  return {
    ...all,
    name(document, ...named) {
      for (const places of tablesOf(document)) places.name(document, ...named);
    },
    nameHeading(document, ...named) {
      for (const places of tablesOf(document)) places.nameHeading(document, ...named);
    },
    seenFrom(volume) {
      const own = volume && byVolume.get(volume);
      return own
        ? { ...all, find: (name, document) => own.find(name, document) ?? all.find(name, document) }
        : all;
    },
  };
}

export function resolveLinksByVolume({ links, documents, draft }: Reading, places: VolumePlaces): void {
  for (const volume of new Set(documents.map(({ source }) => source.volume))) {
    const isOwn = ({ source }: ParsedDocument) => source.volume === volume;
    const requests: Links['requests'] = new Map(
      [...links.requests].filter(([, { document }]) => isOwn(document)),
    );
    const nearestFirst = documents.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
    resolveLinks({ ...links, requests }, places.seenFrom(volume), nearestFirst, draft.dialect);
  }
}
