'use client';

import 'wcc-capabilities/element';

export function Capabilities() {
  return <wcc-capabilities exclude="footer" />;
}
