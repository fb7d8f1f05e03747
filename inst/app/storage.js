"use strict";

// A value that outlasts a reload, in "sessionStorage" (one tab) or in
// "localStorage" (the whole browser). If the browser forbids storage, the value
// lasts as long as the page.
function storedValue(area, name) {
  const key = `chancegames-${name}`;
  let value = attempt(() => JSON.parse(window[area].getItem(key)));

  function attempt(action) {
    try {
      return action();
    } catch {
      return null;
    }
  }

  function set(newValue) {
    value = newValue;
    attempt(() => window[area].setItem(key, JSON.stringify(value)));
  }

  return { get: () => value, set };
}
