<?php
/**
 * Serves the manifest and the learnt file.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

/** With plain permalinks, or in a folder, `/.well-known/webmcp` may never reach WordPress. This address always does. */
function file_url( string $name ): string {
	return add_query_arg( "wcc-$name", '1', home_url( '/' ) );
}

/** JSON is decoded as objects, so that an empty schema does not turn into a list. */
function manifest(): object {
	$settings = settings();
	if ( '' !== $settings['manifest'] ) {
		return json_decode( $settings['manifest'] );
	}
	$tools = wp_json_file_decode( asset_path( 'built-in-tools.json' ) );
	foreach ( json_decode( $settings['learned'] )->listings ?? array() as $listing ) {
		$tools[] = array(
			'name'        => $listing->name,
			'description' => "Search the list at $listing->address, from any page.",
			'inputSchema' => array(
				'type'                 => 'object',
				'additionalProperties' => true,
			),
			'source'      => 'learned',
		);
	}
	return (object) array(
		'formatVersion' => 1,
		'name'          => wp_specialchars_decode( get_bloginfo( 'name' ), ENT_QUOTES ),
		'description'   => wp_specialchars_decode( get_bloginfo( 'description' ), ENT_QUOTES ),
		'version'       => '1.0.0',
		'homepage'      => home_url( '/' ),
		'documentation' => home_url( '/' ),
		'tools'         => $tools,
	);
}

/** The file that this request asks for, if it asks for one. */
function requested_file(): ?object {
	$path = (string) wp_parse_url( esc_url_raw( wp_unslash( $_SERVER['REQUEST_URI'] ?? '' ) ), PHP_URL_PATH );
	$home = (string) wp_parse_url( home_url( '/' ), PHP_URL_PATH );
	// phpcs:disable WordPress.Security.NonceVerification.Recommended -- Both files are public.
	if ( isset( $_GET['wcc-manifest'] ) || in_array( $path, array( '/.well-known/webmcp', "$home.well-known/webmcp" ), true ) ) {
		return manifest();
	}
	return isset( $_GET['wcc-learned'] ) ? json_decode( settings()['learned'] ) : null;
	// phpcs:enable
}

/** It answers before WordPress would redirect to a canonical address. */
function serve_files(): void {
	$file = is_admin() ? null : requested_file();
	if ( ! $file ) {
		return;
	}
	status_header( 200 );
	header( 'Content-Type: application/json' );
	header( 'Access-Control-Allow-Origin: *' );
	header( 'X-Content-Type-Options: nosniff' );
	// A withdrawn approval must take effect at once.
	header( 'Cache-Control: no-cache' );
	echo wp_json_encode( $file, JSON_PRETTY_PRINT | JSON_UNESCAPED_SLASHES | JSON_HEX_TAG );
	exit;
}

function advertise_manifest(): void {
	if ( is_public_page() ) {
		printf( "<link rel=\"webmcp\" href=\"%s\">\n", esc_url( file_url( 'manifest' ) ) );
	}
}
