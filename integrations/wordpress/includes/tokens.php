<?php
/**
 * Chrome's origin-trial tokens.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

/** A version byte, a signature and the length of a token's JSON come before it. */
const TOKEN_PAYLOAD_START = 69;

function token_bytes( string $token ): string {
	return (string) base64_decode( $token, true ); // phpcs:ignore WordPress.PHP.DiscouragedPHPFunctions -- A token is Base64.
}

/**
 * The tokens in a text. One from an e-mail may be wrapped, so each ends where its own length says.
 *
 * @return string[]
 */
function tokens_in( string $text ): array {
	$tokens = array();
	for ( $rest = implode( '', words_of( $text ) ); '' !== $rest; $rest = (string) substr( $rest, $length ) ) {
		$head     = token_bytes( substr( $rest, 0, TOKEN_PAYLOAD_START / 3 * 4 ) );
		$payload  = TOKEN_PAYLOAD_START === strlen( $head ) ? unpack( 'N', $head, TOKEN_PAYLOAD_START - 4 )[1] : strlen( $rest );
		$length   = (int) ceil( ( TOKEN_PAYLOAD_START + $payload ) / 3 ) * 4;
		$tokens[] = substr( $rest, 0, $length );
	}
	return $tokens;
}

/** What a token says about itself, or null if it is none. Only Chrome can check its signature. */
function claims_of( string $token ): ?object {
	$claims = json_decode( (string) substr( token_bytes( $token ), TOKEN_PAYLOAD_START ) );
	return is_string( $claims->origin ?? null ) && is_string( $claims->feature ?? null ) && is_int( $claims->expiry ?? null ) ? $claims : null;
}

function tokens_problem( string $text ): ?string {
	$broken = array_filter( tokens_in( $text ), fn( string $token ): bool => ! claims_of( $token ) );
	/* translators: %s: the start of what was entered. */
	return $broken ? sprintf( __( 'What begins with %s is not a token. Copy it again, whole.', 'wcc-capabilities' ), mb_substr( reset( $broken ), 0, 12 ) ) : null;
}

function origin_of( string $url ): string {
	$parts = (array) wp_parse_url( $url ) + array_fill_keys( array( 'scheme', 'host' ), '' );
	return strtolower( "{$parts['scheme']}://{$parts['host']}:" ) . ( $parts['port'] ?? ( 'https' === $parts['scheme'] ? 443 : 80 ) );
}

/** When the last of this site's WebMCP tokens ends, or null if it has none. */
function token_expiry(): ?int {
	$site     = origin_of( home_url() );
	$expiries = array();
	foreach ( array_filter( array_map( __NAMESPACE__ . '\claims_of', words_of( settings()['origin_trial'] ) ) ) as $claims ) {
		$origin  = origin_of( $claims->origin );
		$is_ours = $origin === $site || ( ! empty( $claims->isSubdomain ) && str_ends_with( $site, preg_replace( '~^\w+://~', '.', $origin ) ) ); // phpcs:ignore WordPress.NamingConventions -- Chrome names it.
		if ( $is_ours && preg_match( '/mcp|model.?context/i', $claims->feature ) ) {
			$expiries[] = $claims->expiry;
		}
	}
	return $expiries ? max( $expiries ) : null;
}
