// Sends the start in the browser's own time zone, as that zone will be on the chosen day.
const start = document.querySelector("#starts_at");
const offset = document.querySelector("#utc_offset");

document.querySelector("#zone").hidden = true;
start.form.addEventListener("submit", () => {
  if (start.value) offset.value = -new Date(start.value).getTimezoneOffset();
});
