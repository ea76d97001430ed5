// Shows and sends the start in the browser's own time zone, as that zone will be on the chosen day.
const MINUTE = 60000;
const start = document.querySelector("#starts_at");
const offset = document.querySelector("#utc_offset");

function useOwnZone() {
  // The zone may be one that the list lacks.
  const minutes = start.value ? -new Date(start.value).getTimezoneOffset() : 0;
  offset.replaceChildren(new Option("", minutes, true, true));
}

if (start) {
  document.querySelector("#zone").hidden = true;
  if (start.defaultValue && start.value) {
    // From the markup, as after Back the browser puts the converted values in the fields.
    const given = offset.querySelector("[selected]")?.value ?? 0;
    const moment = new Date(Date.parse(`${start.defaultValue}Z`) - given * MINUTE);
    const local = new Date(moment - moment.getTimezoneOffset() * MINUTE);
    start.value = local.toJSON()?.slice(0, 16) ?? start.value;
  }
  start.form.addEventListener("submit", useOwnZone);
}
