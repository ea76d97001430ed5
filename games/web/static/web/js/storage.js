// Browsers can refuse storage. The site then works, and merely remembers nothing.
export function load(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(`treehouse:${key}`));
  } catch {
    return null;
  }
}

export function store(key, value, area = "localStorage") {
  try {
    window[area].setItem(`treehouse:${key}`, JSON.stringify(value));
  } catch {}
}
