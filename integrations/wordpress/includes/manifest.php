<?php
/**
 * Serves and advertises the manifest.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

const MANIFEST_QUERY = 'wcc-manifest';

/** With plain permalinks, or in a folder, `/.well-known/webmcp` may never reach WordPress. This address always does. */
function manifest_url(): string {
	return add_query_arg( MANIFEST_QUERY, '1', home_url( '/' ) );
}

function manifest_json(): string {
	$own  = settings()['manifest'];
	$site = array(
		'formatVersion' => 1,
		'name'		  => wp_specialchars_decode( get_bloginfo( 'name' ), ENT_QUOTES ),
		'description'   => wp_specialchars_decode( get_bloginfo( 'description' ), ENT_QUOTES ),
		'version'	   => '1.0.0',
		'homepage'	  => home_url( '/' ),
		'documentation' => home_url( '/' ),
	);
	// Decoded as objects, so that an empty schema does not turn into a list.
	$manifest = '' === $own ? $site + (array) wp_json_file_decode( dirname( PLUGIN_FILE ) . '/assets/built-in-tools.json' ) : json_decode( $own );
	return (string) wp_json_encode( $manifest, JSON_PRETTY_PRINT | JSON_UNESCAPED_SLASHES | JSON_HEX_TAG );
}

function is_manifest_request(): bool {
	$path = (string) wp_parse_url( esc_url_raw( wp_unslash( $_SERVER['REQUEST_URI'] ?? '' ) ), PHP_URL_PATH );
	$home = (string) wp_parse_url( home_url( '/' ), PHP_URL_PATH );
	return isset( $_GET[ MANIFEST_QUERY ] ) || in_array( $path, array( '/.well-known/webmcp', "$home.well-known/webmcp" ), true );
}

/** It answers before WordPress would redirect to a canonical address. */
function serve_manifest(): void {
	if ( is_admin() || ! is_manifest_request() ) {
		return;
	}
	status_header( 200 );
	header( 'Content-Type: application/json' );
	header( 'Access-Control-Allow-Origin: *' );
	header( 'X-Content-Type-Options: nosniff' );
	// A withdrawn approval must take effect at once.
	header( 'Cache-Control: no-cache' );
	echo manifest_json();
	exit;
}

function advertise_manifest(): void {
	if ( is_public_page() ) {
		printf( "<link rel=\"webmcp\" href=\"%s\">\n", esc_url( manifest_url() ) );
	}
}
