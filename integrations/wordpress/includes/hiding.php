<?php
/**
 * What the two settings with checkboxes hide, as selectors and paths.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

const COMMENT_CLASS = 'wcc-comment';

/** Our own class is on each comment in any theme that calls comment_class(). The others are WordPress's own. */
const COMMENT_PARTS = array( '.' . COMMENT_CLASS, '.comment-list', '.commentlist', '.wp-block-latest-comments', '.widget_recent_comments' );

/**
 * A comment's classes.
 *
 * @param string[] $classes Those that it has so far.
 * @return string[]
 */
function mark_comment( array $classes ): array {
	return settings()['hide_comments'] ? array_merge( $classes, array( COMMENT_CLASS ) ) : $classes;
}

/**
 * The ids of the pages that are hidden.
 *
 * @return int[]
 */
function hidden_pages(): array {
	return wp_parse_id_list( settings()['hidden_pages'] );
}

/**
 * The comments, and a hidden page's excerpt in a list.
 *
 * @return string[]
 */
function hidden_parts(): array {
	return array_merge( settings()['hide_comments'] ? COMMENT_PARTS : array(), array_map( fn( int $id ): string => ".post-$id", hidden_pages() ) );
}

/**
 * The paths are worked out for each request, so that they follow a change of slug or of permalinks.
 *
 * @return string[]
 */
function hidden_paths(): array {
	$shown = get_queried_object();
	if ( $shown instanceof \WP_Post && in_array( $shown->ID, hidden_pages(), true ) ) {
		return array( '*' );
	}
	$home  = wp_make_link_relative( home_url( '/' ) );
	$paths = array();
	foreach ( hidden_pages() as $id ) {
		// A draft's slug is not public.
		$path    = 'publish' === get_post_status( $id ) ? wp_make_link_relative( get_permalink( $id ) ) : '';
		$paths[] = "$home?page_id=$id";
		// The front page's bare path would cover every search too.
		$paths[] = $path === $home ? "$home?" : $path;
	}
	return array_unique( array_filter( $paths ) );
}
