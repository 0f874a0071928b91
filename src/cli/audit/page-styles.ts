export const PAGE_STYLES = `
  :root { color-scheme: light dark; --line: light-dark(#dcdfe4, #3a3e47); --muted: light-dark(#565d6b, #a9b0bd); --sunken: light-dark(#f4f5f7, #25282f);
    --good: light-dark(#0f6a38, #79dba2); --bad: light-dark(#b3202c, #ff9c9c) }
  body { max-width: 1200px; margin: auto; padding: 24px; background: light-dark(#fff, #1b1d22); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
  h1 { margin: 0; font-size: 26px }
  h2 { margin: 36px 0 8px; font-size: 19px }
  h3 { margin: 16px 0 4px; font-size: 15px }
  small, th { color: var(--muted); font-size: 13px; font-weight: 400 }
  pre { padding: 12px; border-radius: 8px; background: var(--sunken); font-size: 13px; white-space: pre-wrap; user-select: all }
  details { padding: 8px 0; border-top: 1px solid var(--line) }
  summary { cursor: pointer }
  table { width: 100%; border-collapse: collapse; font-size: 14px }
  th, td { padding: 4px 10px 4px 0; border-top: 1px solid var(--line); text-align: left; vertical-align: top }
  td:first-child, th { overflow-wrap: normal }
  .pass { color: var(--good) } .fail { color: var(--bad) } .not_applicable { color: var(--muted) }
  .scores { display: flex; flex-wrap: wrap; gap: 12px; margin-top: 20px }
  .scores p { margin: 0; padding: 12px 20px; border-radius: 10px; background: var(--sunken) }
  .scores b { display: block; font-size: 24px }
  .route { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); gap: 20px; align-items: start }
  .shot { max-height: 620px; margin-top: 16px; overflow: auto; border: 1px solid var(--line); border-radius: 8px }
  .shot div { position: relative; overflow: hidden }
  .shot img { display: block; width: 100% }
  .shot svg { position: absolute; top: 0; left: 0; width: 100% }
  .shot rect { fill: currentColor; fill-opacity: 0.1; stroke: currentColor; stroke-width: 3 }
  .shot text { fill: currentColor; stroke: #fff; stroke-width: 5; paint-order: stroke; font: 700 20px system-ui, sans-serif }
  .offered { color: #0f7a3f } .withheld { color: #c81e2b }
`;
