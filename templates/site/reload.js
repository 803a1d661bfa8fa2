// Added to each page by `mlreport serve`: waits for the next build, and then reloads.
"use strict";
(async (version) => {
  for (;;) {
    try {
      const latest = await (await fetch(`/.version?after=${version}`)).text();
      if (latest !== version) return location.reload();
    } catch {
      await new Promise((resume) => setTimeout(resume, 1000)); // the server may be restarting
    }
  }
})(document.currentScript.dataset.version);
