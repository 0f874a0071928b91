export type SideEffect = 'none' | 'local' | 'reversible_account' | 'persistent' | 'destructive_or_financial';
export type RiskLevel = 'low' | 'medium' | 'high' | 'critical';

export interface Risk {
  level: RiskLevel;
  sideEffect: SideEffect;
  reversible: boolean;
}

/** In rising order of risk. */
export const RISK_LEVELS: Record<SideEffect, RiskLevel> = {
  none: 'low',
  local: 'low',
  reversible_account: 'medium',
  persistent: 'high',
  destructive_or_financial: 'critical',
};

export function riskOf(sideEffect: SideEffect): Risk {
  const level = RISK_LEVELS[sideEffect];
  return { level, sideEffect, reversible: level === 'low' || level === 'medium' };
}

export function worstOf(effects: (SideEffect | undefined)[]): SideEffect | undefined {
  return (Object.keys(RISK_LEVELS) as SideEffect[]).findLast((effect) => effects.includes(effect));
}
