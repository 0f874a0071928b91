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
  .pass { color: var(--good) } .fail, .MUST { color: var(--bad) } .SHOULD { color: light-dark(#815000, #f2c46b) } .not_applicable, .not_checked, .MAY { color: var(--muted) }
a { color: inherit }
button { margin-bottom: 12px; padding: 4px 12px; font: inherit }
.overview { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)); gap: 14px; margin-top: 16px }
.overview section { padding: 12px 18px; border-radius: 10px; background: var(--sunken) }
.overview h2 { margin: 0 0 6px }
.overview ul { display: grid; gap: 5px; margin: 0; padding: 0; list-style: none; line-height: 1.35 }
figure { margin: 0 }
.route { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); gap: 20px; align-items: start }
  .shot { position: relative; margin-top: 12px; overflow: hidden; border: 1px solid var(--line); border-radius: 8px }
.shot img { display: block; width: 100%; height: auto }
.shot svg { position: absolute; top: 0; left: 0; width: 100% }
.shot rect { fill: currentColor; fill-opacity: 0.1; stroke: currentColor; stroke-width: 3 }
.shot line { stroke: currentColor; stroke-width: 3 }
.shot circle { fill: currentColor }
.shot text { fill: #fff; font: 700 19px system-ui, sans-serif; text-anchor: middle; dominant-baseline: central }
.offered { color: #0f7a3f } .withheld { color: #c81e2b }
`;
