// The design panel's fields. Each is a native list or a group of radio buttons, and so works by keyboard.
import type { Control, Option } from '../protocol.js';
import { drawing, element } from './dom.js';

export interface Field {
  element: HTMLElement;
  /** `stated` says that the book's settings give the value, and not its theme. */
  update(value: string | undefined, stated: boolean): void;
}

/** `choose` gets no value when the setting should go back to the theme's. */
export function fieldOf(control: Control, choose: (value?: string) => void): Field {
  const { label, shape, key } = control;
  const input = shape === 'list' ? listOf(control, choose) : radiosOf(control, choose);
  const name = `Let the theme decide: ${label}`;
  const reset = element('button', { type: 'button', className: 'icon reset', title: name, ariaLabel: name });
  reset.append(
    drawing(
      'svg',
      { viewBox: '0 0 20 20', 'aria-hidden': 'true' },
      drawing('path', { d: 'M4.5 8.5a6 6 0 1 1 .5 5M4 4v4.5h4.5' }),
    ),
  );
  reset.onclick = () => choose();
  const caption = element('span', { className: 'caption' }, label);
  return {
    element: element(
      'div',
      { className: `field ${shape}` },
      caption,
      input.element,
      key !== 'theme' && reset,
    ),
    update(value, stated) {
      input.show(value);
      reset.hidden = !stated;
    },
  };
}

function listOf({ label, options }: Control, choose: (value: string) => void) {
  const own = element('option', { disabled: true });
  const select = element(
    'select',
    { ariaLabel: label },
    ...options.map((one) => new Option(one.label, one.value)),
  );
  select.onchange = () => choose(select.value);
  return {
    element: select,
    show(value = '') {
      own.textContent = own.value = value;
      if (options.some((option) => option.value === value)) own.remove();
      else select.prepend(own);
      select.value = value;
    },
  };
}

function radiosOf({ key, label, shape, options }: Control, choose: (value: string) => void) {
  const radios = options.map(({ value, label: ariaLabel }) =>
    element('input', { type: 'radio', name: key, value, ariaLabel, onchange: () => choose(value) }),
  );
  const labels = options.map((option, at) =>
    element('label', { title: option.description ?? option.label }, radios[at], ...faceOf(option, shape)),
  );
  return {
    element: element('div', { className: 'choices', role: 'radiogroup', ariaLabel: label }, ...labels),
    show(value?: string) {
      for (const radio of radios) radio.checked = radio.value === value;
    },
  };
}

function faceOf({ label, drawing: shape }: Option, kind: Control['shape']): (Node | string)[] {
  if (kind === 'thumbnails') return [element('span', { className: 'thumbnail', ariaHidden: 'true' }), label];
  if (!shape) return [label];
  const { width, height, path } = shape;
  const size = { viewBox: `0 0 ${width} ${height}`, width: String(width * 0.7), 'aria-hidden': 'true' };
  return [drawing('svg', size, drawing('path', { d: path }))];
}
