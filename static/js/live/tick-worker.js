// A worker. A hidden tab's own timers may fire only once a minute, which would miss a ready check.
setInterval(() => postMessage(null), 1000);
