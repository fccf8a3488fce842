"""What a reader sees of a widget on the page."""

import time

READ = """card => {
  const shown = {};
  for (const control of card.querySelectorAll('.widget-slider, .widget-radio')) {
    const reading = control.querySelector('.widget-readout, label:has(:checked)');
    shown[control.querySelector('.widget-label').textContent] = reading.textContent;
  }
  for (const text of card.querySelectorAll('[data-key]')) {
    if (text.closest('svg').checkVisibility()) shown[text.dataset.key] = text.textContent;
  }
  return shown;
}"""

# Texts that leave the card or run into one another. A text's box is taller than its letters.
COLLISIONS = """card => {
  const edge = card.getBoundingClientRect(), found = [];
  const texts = [...card.querySelectorAll('text')]
    .filter(text => text.closest('svg').checkVisibility() && text.textContent)
    .map(text => [text.textContent, text.getBoundingClientRect()]);
  for (const [index, [name, a]] of texts.entries()) {
    if (a.left < edge.left || a.right > edge.right || a.top < edge.top || a.bottom > edge.bottom)
      found.push(name);
    for (const [other, b] of texts.slice(index + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 3 && down > 3) found.push(`${name} on ${other}`);
    }
  }
  return found;
}"""


def read(card):
    """Each keyed text and each control's reading, by name."""
    return card.evaluate(READ)


def eventually(check, seconds=20):
    """Repeat a check until it passes, since the kernel answers a moment after the key."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return check()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)
