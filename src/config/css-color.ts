import COLORS from 'color-name';

/** A colour that CSS names, or writes in three or six hex digits, as `#rrggbb`. Nothing for any other. */
export function hexColorOf(value: string | undefined): string | undefined {
  if (!value) return undefined;
  const color = value.trim().toLowerCase();
  if (Object.hasOwn(COLORS, color)) return `#${Buffer.from(COLORS[color as 'red']).toString('hex')}`;
  return /^#([\da-f]{3}){1,2}$/.test(color) ? color.replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3') : undefined;
}
