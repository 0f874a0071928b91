import { css, unsafeCSS } from 'lit';
import { AT_FOOT, FOOT_HEIGHT, SIDE_WIDTH } from './dock.js';

export const styles = css`
  :host {
    all: initial;
    /* It takes no cell in a dialog's grid. */
    display: contents;
    color-scheme: light dark;
    --surface: light-dark(#fff, #1b1d22);
    --sunken: light-dark(#f4f5f7, #25282f);
    --line: light-dark(#dcdfe4, #3a3e47);
    --text: light-dark(#1b1d22, #e9ebef);
    --muted: light-dark(#565d6b, #a9b0bd);
    --accent: light-dark(#2450d0, #9db7ff);
    --good: light-dark(#0f6a38, #79dba2);
    --warn: light-dark(#815000, #f2c46b);
    --bad: light-dark(#b3202c, #ff9c9c);
    --mono: 12px/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
  }
  * {
    box-sizing: border-box;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  /* In the top layer, no dialog that holds the inspector can move or clip it. */
  #layer {
    width: 0;
    height: 0;
    padding: 0;
    border: 0;
    overflow: visible;
  }
  section {
    position: fixed;
    z-index: 2147483647;
    inset: auto 16px 16px auto;
    display: flex;
    flex-direction: column;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--surface);
    box-shadow: 0 8px 32px #0003;
    color: var(--text);
    font:
      13px/1.45 system-ui,
      sans-serif;
    direction: ltr;
  }
  section.open {
    inset: 0 0 0 auto;
    width: ${unsafeCSS(SIDE_WIDTH)};
    border-width: 0 0 0 1px;
    border-radius: 0;
    box-shadow: none;
  }
  #spacer {
    position: absolute;
    left: 0;
    width: 1px;
  }
  @media ${unsafeCSS(AT_FOOT)} {
    section.open {
      inset: auto 0 0;
      width: auto;
      height: ${unsafeCSS(FOOT_HEIGHT)};
      border-width: 1px 0 0;
    }
    #spacer {
      height: ${unsafeCSS(FOOT_HEIGHT)};
    }
    input,
    select {
      font-size: 16px !important;
    }
  }
  button,
  input,
  select {
    color: inherit;
    font: inherit;
  }
  button {
    padding: 3px 10px;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: none;
    cursor: pointer;
  }
  button:hover,
  summary:hover {
    background: var(--sunken);
  }
  .outcome {
    margin-left: auto;
  }
  code,
  pre {
    font: var(--mono);
  }
  small {
    color: var(--muted);
    font-size: 12px;
  }
  p,
  ul,
  ol {
    margin: 0;
  }
  ul,
  ol {
    display: grid;
    gap: 4px;
    padding-left: 18px;
  }
  pre {
    margin: 0;
    padding: 8px 10px;
    border-radius: 6px;
    background: var(--sunken);
    white-space: pre-wrap;
  }
  pre,
  li,
  summary {
    overflow-wrap: anywhere;
  }

  .title {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 11px 14px;
    border: 0;
    border-radius: 11px;
    font-weight: 600;
  }
  .title::after,
  summary::after {
    content: '';
    flex: none;
    width: 7px;
    height: 7px;
    border: solid var(--muted);
    border-width: 0 1.5px 1.5px 0;
  }
  .title::after {
    margin: 3px 2px 0 auto;
    rotate: 225deg;
  }
  .open .title::after {
    margin-top: -4px;
    rotate: 45deg;
  }
  [role='tablist'] {
    display: flex;
    flex: none;
    padding: 0 6px;
    overflow-x: auto;
    scrollbar-width: none;
    border-bottom: 1px solid var(--line);
  }
  [role='tab'] {
    flex: auto;
    padding: 7px 4px;
    white-space: nowrap;
    border-width: 0 0 2px;
    border-color: transparent;
    border-radius: 0;
    color: var(--muted);
  }
  [role='tab'][aria-selected='true'] {
    border-color: var(--accent);
    color: var(--text);
  }
  [role='tabpanel'] {
    flex: 1;
    min-height: 90px;
    overflow: auto;
    overscroll-behavior: contain;
  }

  details + details {
    border-top: 1px solid var(--line);
  }
  summary {
    position: relative;
    display: grid;
    gap: 1px;
    padding: 8px 14px 8px 30px;
    cursor: pointer;
    list-style: none;
  }
  summary::after {
    position: absolute;
    top: 14px;
    left: 12px;
    rotate: -45deg;
  }
  [open] > summary::after {
    top: 12px;
    left: 14px;
    rotate: 45deg;
  }
  summary code {
    font-size: 13px;
    font-weight: 600;
  }
  .line,
  .caption {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
  }
  .caption {
    color: var(--muted);
    font-size: 12px;
  }
  .details {
    display: grid;
    gap: 8px;
    padding: 14px;
  }
  details .details {
    padding: 4px 14px 14px 30px;
  }

  form {
    display: grid;
    gap: 6px;
  }
  label {
    display: grid;
    grid-template-columns: min(120px, 38%) minmax(0, 1fr);
    align-items: center;
    gap: 2px 8px;
    overflow-wrap: anywhere;
  }
  .hint {
    grid-column: 2;
  }
  input,
  select {
    padding: 5px 7px;
    border: 1px solid var(--muted);
    border-radius: 6px;
    background: var(--surface);
  }
  .primary,
  .primary:hover {
    justify-self: start;
    padding: 6px 12px;
    border: 0;
    background: var(--accent);
    color: var(--surface);
    font-weight: 600;
  }
  .primary:focus-visible {
    outline-offset: 2px;
  }

  .picked,
  .correction {
    display: grid;
    gap: 6px;
    padding: 10px;
    border: 1px solid var(--line);
    border-radius: 8px;
    overflow-wrap: anywhere;
  }
  .picked code,
  .correction b {
    color: var(--text);
  }
  .caption button {
    flex: none;
  }
  .correction label {
    grid-template-columns: 76px minmax(0, 1fr);
  }
  .grounds {
    gap: 0;
  }
  .choices,
  .now {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
  .choices .caption {
    width: 100%;
  }
  .now > span {
    padding: 1px 7px;
    border-radius: 6px;
    background: var(--sunken);
  }

  .answer {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 6px;
    max-height: 42%;
    padding: 8px 14px 10px;
    border-top: 1px solid var(--line);
  }
  .answer > small {
    flex: none;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .answer pre {
    overflow: auto;
  }
  .badge {
    flex: none;
    padding: 0 7px;
    border: 1px solid;
    border-radius: 9px;
    color: var(--warn);
    font-size: 11px;
    font-weight: 500;
  }
  .low,
  .native,
  .succeeded,
  .prepared {
    color: var(--good);
  }
  .high,
  .critical,
  .missing,
  .failed,
  .refused {
    color: var(--bad);
  }

  .past {
    color: var(--muted);
  }

  #picker {
    position: fixed;
    z-index: 2147483646;
    inset: 0;
    cursor: crosshair;
  }
  .mark {
    position: fixed;
    z-index: 2147483646;
    border-radius: 3px;
    outline: 2px solid #1a9652;
    outline-offset: 2px;
    background: #1a965222;
    pointer-events: none;
  }
  .mark.pointed {
    outline-color: #2f62f0;
    background: #2f62f022;
  }
  .mark.withheld {
    outline-color: #d92d3a;
    background: #d92d3a22;
  }
`;
