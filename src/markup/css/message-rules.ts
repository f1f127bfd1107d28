import { isFramed, type Styles } from '../../config/theme/style.js';
import { boxRules, type CssTarget, rule, rulesFor, styleRules, withDeclarations } from './declarations.js';

/** A message's line takes its style's space and insets, and its bubble all the rest. */
export function messageRules(styles: Styles, target: CssTarget): string {
  const { alignStart, alignEnd } = target.sides;
  const sides = (['message', 'message-sent'] as const).map((role) => {
    const { insetStart, insetEnd, spaceAbove, spaceBelow, ...bubble } = styles[role];
    const side = role === 'message' ? alignStart : alignEnd;
    const line = boxRules({ insetStart, insetEnd, spaceAbove, spaceBelow, keepTogether: true }, target);
    const shape = { display: 'inline-block', 'vertical-align': 'top', margin: '0', 'text-indent': '0' };
    const corner = target.profile === 'html' ? `end-${side}` : `bottom-${side}`;
    return (
      rulesFor(`div.${role}`, withDeclarations({ 'text-align': side }, line)) +
      rulesFor(
        `.${role} > p.bubble`,
        withDeclarations(shape, styleRules({ ...bubble, align: 'start' }, target)),
      ) +
      rule(`.${role} > p.bubble`, { [`border-${corner}-radius`]: isFramed(bubble) && bubble.corners && '0' })
    );
  });
  return `${sides.join('')}p.message-sender.sends { text-align: ${alignEnd}; }
p.message-sender, p.message-note { page-break-after: avoid; }
`;
}
