// Only the browser knows the school's time zone: the server may be anywhere.
document.getElementById("time-zone").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
